#include "io/scenario/sign_mesh.hpp"

#include <map>

#include "core/model/shape_mesh.hpp"

namespace simrob::host {
namespace {

constexpr Colour sign_red{0.85F, 0.08F, 0.1F};
constexpr Colour sign_blue{0.05F, 0.3F, 0.8F};
constexpr Colour sign_white{0.97F, 0.97F, 0.97F};
constexpr Colour sign_black{0.07F, 0.07F, 0.08F};
constexpr Colour post_grey{0.55F, 0.57F, 0.6F};
constexpr double post_radius = 0.014;

/// Paints one shape over another. The face has a radius of 1, with x to the right and y up as it is seen.
class SignFace {
public:
    std::vector<Geom> layers;

    /// It is convex, and its corners run anticlockwise.
    void polygon(const std::vector<Vec2>& corners, const Colour& colour) {
        constexpr double radius = 1 - RoadSign::face_height;
        if (std::exchange(colour_, colour) != colour) front_ += 5e-4;
        MeshPart part;
        for (std::uint32_t i = 0; i < corners.size(); ++i) {
            part.vertices.push_back(vertex_at(
                {front_, radius * corners[i].x(), RoadSign::face_height + radius * corners[i].y()}, Vec3::UnitX()));
            if (i >= 2) part.triangles.push_back({0, i - 1, i});
        }
        layers.push_back({.mesh = std::make_shared<const Mesh>(Mesh{{part}, {{.diffuse = colour}}})});
    }

    /// With a side at the top.
    void regular(int sides, double radius, const Colour& colour) {
        std::vector<Vec2> corners(sides);
        for (int i = 0; i < sides; ++i) {
            const double angle = pi / 2 + pi * (2 * i + 1) / sides;
            corners[i] = radius * Vec2(std::cos(angle), std::sin(angle));
        }
        polygon(corners, colour);
    }

    /// With a grey back.
    void plate(int sides, const Colour& colour) {
        regular(sides, 1, post_grey);
        regular(sides, 1, colour);
    }

    void stroke(const Vec2& from, const Vec2& to, double width, const Colour& colour) {
        const Vec2 along = (to - from).normalized() * width / 2;
        const Vec2 left(-along.y(), along.x());
        polygon({from - along - left, to + along - left, to + along + left, from - along + left}, colour);
    }

    void write(const std::string& text, double width, const Colour& colour) {
        // One line for each, through pairs of digits: x from 0 to 2, and y from 0 to 4.
        static const std::map<char, std::string_view> glyphs{
            {'0', "0004242000"},     {'1', "031410"},       {'2', "042422020020"}, {'3', "04242212222000"},
            {'4', "0402222420"},     {'5', "240402222000"}, {'6', "240400202202"}, {'7', "042410"},
            {'8', "02042420000222"}, {'9', "002024040222"}, {'S', "240402222000"}, {'T', "04241410"},
            {'O', "0004242000"},     {'P', "0004242202"}};
        constexpr double advance = 3.3;
        const double across = advance * static_cast<double>(text.size() - 1) + 2;
        const double unit = std::min(width / across, 0.19);
        for (Vec2 corner = -unit * Vec2(across / 2, 2); const char letter : text) {
            const std::string_view line = glyphs.at(letter);
            const auto point = [&](std::size_t i) {
                return Vec2(corner + unit * Vec2(line[i] - '0', line[i + 1] - '0'));
            };
            for (std::size_t i = 2; i < line.size(); i += 2) {
                stroke(point(i - 2), point(i), 0.7 * unit, colour);
            }
            corner.x() += advance * unit;
        }
    }

    void arrow(const Vec2& way) {
        const Vec2 left(-way.y(), way.x());
        plate(32, sign_blue);
        stroke(-0.55 * way, 0.1 * way, 0.28, sign_white);
        polygon({0.75 * way, 0.1 * way + 0.45 * left, 0.1 * way - 0.45 * left}, sign_white);
    }

private:
    double front_ = post_radius;
    Colour colour_{};
};

std::vector<Geom> face_of(RoadSign::Meaning meaning, int number) {
    using Meaning = RoadSign::Meaning;
    SignFace face;
    if (meaning == Meaning::stop) {
        face.plate(8, sign_white);
        face.regular(8, 0.93, sign_red);
        face.write("STOP", 1.35, sign_white);
    } else if (meaning == Meaning::give_way) {
        face.plate(3, sign_red);
        face.regular(3, 0.62, sign_white);
    } else if (meaning == Meaning::no_entry) {
        face.plate(32, sign_red);
        face.stroke({-0.55, 0}, {0.55, 0}, 0.36, sign_white);
    } else if (meaning == Meaning::speed_limit) {
        face.plate(32, sign_red);
        face.regular(32, 0.78, sign_white);
        face.write(std::to_string(number), number < 100 ? 0.85 : 1.1, sign_black);
    } else {
        face.arrow(meaning == Meaning::ahead ? Vec2(0, 1) : Vec2(meaning == Meaning::right ? 1 : -1, 0));
    }
    return face.layers;
}

/// With all three lamps off.
std::vector<Geom> signal_head() {
    const Vec3 size(2 * RoadSign::lamp_front - 0.004, 0.1, 2 * (1 - RoadSign::face_height));
    std::vector<Geom> parts{{.pose = {{0, 0, RoadSign::face_height}}, .shape = Shape::box(size), .colour = sign_black}};
    for (const int up : {-1, 0, 1}) {
        parts.push_back(
            {.pose = {{RoadSign::lamp_front - 0.002, 0, RoadSign::face_height + up * RoadSign::lamp_spacing},
                      rotation_from(0, pi / 2)},
             .shape = Shape::cylinder(0.98 * RoadSign::lamp_radius, 0.004),
             .colour = Colour{0.2F, 0.2F, 0.21F}});
    }
    return parts;
}

}  // namespace

Mesh mesh_of_sign(RoadSign::Meaning meaning, int number) {
    std::vector<Geom> parts = meaning == RoadSign::Meaning::dark ? signal_head() : face_of(meaning, number);
    constexpr double post = RoadSign::face_height + 0.04;
    parts.push_back({.pose = {{0, 0, post / 2}}, .shape = Shape::cylinder(post_radius, post), .colour = post_grey});
    return merged(parts);
}

}  // namespace simrob::host
