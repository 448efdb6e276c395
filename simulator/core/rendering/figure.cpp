// A person's figure, which stands, walks or lies.
#include <algorithm>
#include <cmath>

#include "core/rendering/appearance.hpp"

namespace simrob::host {
namespace {

/// Heights and lengths are shares of the person's height, and widths of their radius.
class FigureBuilder {
public:
    FigureBuilder(const Person& person, const PersonState& now, std::size_t number)
        : tall_(person.height),
          wide_(person.radius),
          vigour_(std::min(now.speed, 1.0)),
          phase_(2 * pi * now.distance / (0.85 * tall_) + static_cast<double>(number)),
          body_{now.position, rotation_from(now.yaw)} {
        if (now.activity == Activity::fallen)
            body_ = body_ * Pose{{-tall_ / 2, 0, 0.6 * wide_}, rotation_from(0, pi / 2)};
    }

    /// `side` is 1 for the left, and -1 for the right.
    void add_leg(double side, const Colour& trousers) {
        constexpr Colour leather{0.12F, 0.1F, 0.09F};
        const double bend = vigour_ * (0.15 + 0.6 * std::max(-side * std::cos(phase_), 0.0));
        const Pose knee = hang(joint(0.42 * side, 0.5, side * swing() - bend / 3), {0.8, 0.72, 0.235}, trousers);
        const Pose ankle = hang(knee * Pose{{0, 0, 0}, rotation_from(0, bend)}, {0.64, 0.58, 0.23}, trousers);
        hang(ankle * Pose{{0.3 * wide_, 0, 0}}, {1.3, 0.56, 0.035}, leather);
    }

    void add_arm(double side, const Colour& sleeve, const Colour& skin) {
        const Pose elbow = hang(joint(1.08 * side, 0.815, -side * swing()), {0.52, 0.42, 0.18}, sleeve);
        hang(elbow * Pose{{0, 0, 0}, rotation_from(0, -0.12 - 0.35 * vigour_)}, {0.4, 0.34, 0.19}, skin);
    }

    void add_trunk(const Colour& shirt, const Colour& trousers) {
        hang(joint(0, 0.83), {1.08, 1.72, 0.28}, shirt);
        hang(joint(0, 0.55), {1, 1.6, 0.07}, trousers);
    }

    void add_head(const Colour& skin, const Colour& hair) {
        constexpr Colour eyes{0.08F, 0.07F, 0.07F};
        const double radius = 0.58 * wide_;
        const Pose head = joint(0, 1) * Pose{{0, 0, -1.15 * radius}};
        hang(joint(0, 0.88), {0.48, 0.48, 0.05}, skin);
        parts.push_back({.pose = head, .shape = Shape::sphere(radius), .colour = skin});
        parts.push_back(
            {.pose = head * Pose{Vec3(-0.2, 0, 0.17) * radius}, .shape = Shape::sphere(0.98 * radius), .colour = hair});
        for (const double side : {-1.0, 1.0}) {
            parts.push_back({.pose = head * Pose{Vec3(0.88, 0.34 * side, 0.05) * radius},
                             .shape = Shape::box(Vec3::Constant(0.19 * radius)),
                             .colour = eyes});
        }
    }

    std::vector<Geom> parts;

private:
    double swing() const { return 0.42 * vigour_ * std::sin(phase_); }
    Pose joint(double left, double up, double pitch = 0) const {
        return body_ * Pose{{0, left * wide_, up * tall_}, rotation_from(0, pitch)};
    }

    /// A box under a joint. Returns its lower end.
    Pose hang(const Pose& from, const Vec3& shares, const Colour& colour) {
        const Vec3 size = shares.cwiseProduct(Vec3(wide_, wide_, tall_));
        parts.push_back({.pose = from * Pose{{0, 0, -size.z() / 2}}, .shape = Shape::box(size), .colour = colour});
        return from * Pose{{0, 0, -size.z()}};
    }

    double tall_;
    double wide_;
    double vigour_;
    double phase_;
    Pose body_;
};

}  // namespace

std::vector<Geom> figure_of(const Person& person, const PersonState& now, std::size_t number) {
    constexpr auto skins = std::to_array<Colour>({{0.94F, 0.77F, 0.64F}, {0.55F, 0.37F, 0.26F}, {0.80F, 0.60F, 0.44F}});
    constexpr auto hairs =
        std::to_array<Colour>({{0.16F, 0.11F, 0.08F}, {0.42F, 0.27F, 0.12F}, {0.1F, 0.1F, 0.1F}, {0.6F, 0.6F, 0.6F}});
    constexpr Colour trousers{0.20F, 0.24F, 0.34F};
    const Colour& skin = skins.at(number % skins.size());
    FigureBuilder figure(person, now, number);
    for (const double side : {-1.0, 1.0}) {
        figure.add_leg(side, trousers);
        figure.add_arm(side, dimmed(person.colour, 0.85), skin);
    }
    figure.add_trunk(person.colour, trousers);
    figure.add_head(skin, hairs.at(number % hairs.size()));
    return std::move(figure.parts);
}

}  // namespace simrob::host
