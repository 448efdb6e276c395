// A person's figure, which stands, walks, sits or lies.
#include <algorithm>
#include <cmath>

#include "core/rendering/figure_meshes.hpp"

namespace simrob::host {
namespace {

/// Joint angles of one side of the body, in radians. A positive angle swings the limb backwards.
struct Limbs {
    double hip = 0;
    double knee = 0;
    double ankle = 0;
    double shoulder = 0;
    double elbow = 0;
};

struct Posture {
    Vec3 hips;  ///< between the hip joints, in the frame of the feet
    Limbs left;
    Limbs right;
};

/// `tall` is the person's height over the model's. The phase goes once round in two steps.
Posture upright_posture(double tall, double speed, double phase) {
    const double vigour = std::min(speed, 1.0);
    const double swing = 0.42 * vigour * std::sin(phase);
    const auto limbs = [&](double side) {
        const double bend = vigour * (0.1 + 0.75 * std::max(-side * std::cos(phase), 0.0));
        const double hip = side * swing - bend / 2;
        return Limbs{hip, bend, -0.6 * (hip + bend), -0.9 * side * swing, -0.14 - 0.35 * vigour};
    };
    const double leg = (model_person::thigh + model_person::shin) * std::cos(0.8 * swing);
    return {{0, 0, tall * (leg + model_person::ankle)}, limbs(1), limbs(-1)};
}

/// The hands lie on the lap. A child's feet do not reach the floor.
Posture seated_posture(double tall) {
    const double hips = seat_height + 0.075 * tall;
    const double knees = std::max(tall * (model_person::shin + model_person::ankle), hips - 0.03);
    const double hip = -pi / 2 - std::asin(std::clamp((knees - hips) / (tall * model_person::thigh), -1.0, 1.0));
    const Limbs limbs{hip, -hip, 0, -0.12, -1.05};
    return {{-seat_setback, 0, hips}, limbs, limbs};
}

struct Outfit {
    Colour skin;
    Colour hair;
    Colour shirt;
    Colour trousers;
    bool has_long_hair;
    bool has_long_sleeves;
};

/// There are twelve, apart from the shirt's colour.
Outfit outfit_of(const Person& person, std::size_t number) {
    constexpr auto skins = std::to_array<Colour>({{0.94F, 0.77F, 0.64F}, {0.58F, 0.4F, 0.28F}, {0.82F, 0.62F, 0.46F}});
    constexpr auto hairs =
        std::to_array<Colour>({{0.24F, 0.15F, 0.1F}, {0.5F, 0.31F, 0.14F}, {0.11F, 0.1F, 0.1F}, {0.36F, 0.27F, 0.2F}});
    constexpr auto trousers =
        std::to_array<Colour>({{0.2F, 0.26F, 0.4F}, {0.22F, 0.22F, 0.25F}, {0.33F, 0.44F, 0.6F}, {0.56F, 0.5F, 0.39F}});
    const std::size_t variant = number % 12;
    return {.skin = skins.at(variant % 3),
            .hair = hairs.at(variant % 4),
            .shirt = person.colour,
            .trousers = trousers.at(variant / 3),
            .has_long_hair = variant % 2 == 1,
            .has_long_sleeves = variant % 5 < 2};
}

class FigureBuilder {
public:
    FigureBuilder(const Person& person, std::size_t number, FigureDetail detail)
        : meshes_(figure_meshes(detail)),
          is_fine_(detail == FigureDetail::fine),
          outfit_(outfit_of(person, number)),
          tall_(person.height / model_person::height),
          wide_(std::clamp(person.radius / model_person::radius, 0.8 * tall_, 1.4 * tall_)) {}

    std::vector<Geom> build(const Pose& feet, const Posture& posture) && {
        const Pose hips = feet * Pose{posture.hips};
        for (const auto& [side, limbs] : {std::pair(1.0, posture.left), std::pair(-1.0, posture.right)}) {
            add_leg(hips, side, limbs);
            add_arm(hips, side, limbs);
        }
        add(meshes_.hips, hips, outfit_.trousers);
        add(meshes_.chest, hips, outfit_.shirt);
        constexpr double legs = model_person::thigh + model_person::shin + model_person::ankle;
        add_head(hips * Pose{{0, 0, tall_ * (model_person::height - legs)}});
        return std::move(parts_);
    }

private:
    void add(const FigureMeshes::Part& mesh, const Pose& pose, const Colour& colour) {
        parts_.push_back({.pose = pose, .mesh = mesh, .mesh_scale = {wide_, wide_, tall_}, .colour = colour});
    }

    /// The joint at the lower end of a limb.
    Pose below(const Pose& joint, double length, double angle) const {
        return joint * Pose{{0, 0, -length * tall_}, rotation_from(0, angle)};
    }

    /// `side` is 1 for the left, and -1 for the right.
    void add_leg(const Pose& hips, double side, const Limbs& limbs) {
        constexpr Colour leather{0.16F, 0.13F, 0.12F};
        const Pose hip = hips * Pose{{0, 0.085 * side * wide_, 0}, rotation_from(0, limbs.hip)};
        const Pose knee = below(hip, model_person::thigh, limbs.knee);
        add(meshes_.thigh, hip, outfit_.trousers);
        add(meshes_.shin, knee, outfit_.trousers);
        add(meshes_.shoe, below(knee, model_person::shin, limbs.ankle), leather);
    }

    void add_arm(const Pose& hips, double side, const Limbs& limbs) {
        const Colour sleeve = dimmed(outfit_.shirt, 0.92);
        const Pose shoulder = hips * Pose{{0, 0.195 * side * wide_, model_person::trunk * tall_},
                                          rotation_from(0, limbs.shoulder, 0.09 * side)};
        // A bent arm turns inwards.
        const Pose elbow = below(shoulder, model_person::upper_arm, limbs.elbow) *
                           Pose{{0, 0, 0}, rotation_from(0, 0, 0.36 * side * limbs.elbow)};
        add(meshes_.upper_arm, shoulder, sleeve);
        add(meshes_.forearm, elbow, outfit_.has_long_sleeves ? sleeve : outfit_.skin);
        if (is_fine_) add(meshes_.hand, below(elbow, model_person::forearm, 0), outfit_.skin);
    }

    /// A child's head is large for its body.
    void add_head(const Pose& top) {
        const auto add_part = [&](const FigureMeshes::Part& mesh, const Colour& colour) {
            add(mesh, top, colour);
            parts_.back().mesh_scale.setConstant(tall_ * std::clamp(1 / std::sqrt(tall_), 1.0, 1.2));
        };
        add_part(meshes_.head, outfit_.skin);
        add_part(outfit_.has_long_hair ? meshes_.long_hair : meshes_.short_hair, outfit_.hair);
        if (!is_fine_) return;
        add_part(meshes_.eyes, {0.1F, 0.08F, 0.08F});
        add_part(meshes_.mouth, {0.8F * outfit_.skin[0], 0.52F * outfit_.skin[1], 0.58F * outfit_.skin[2]});
    }

    const FigureMeshes& meshes_;
    bool is_fine_;
    Outfit outfit_;
    double tall_;  ///< the person's sizes over the model's
    double wide_;
    std::vector<Geom> parts_;
};

}  // namespace

std::vector<Geom> figure_of(const Person& person, const PersonState& now, std::size_t number, FigureDetail detail) {
    const double tall = person.height / model_person::height;
    const double phase = 2 * pi * now.distance / (0.85 * person.height) + static_cast<double>(number);
    Pose feet{now.position, rotation_from(now.yaw)};
    if (now.activity == Activity::fallen)
        feet = feet * Pose{{-person.height / 2, 0, 0.7 * person.radius}, rotation_from(0, pi / 2)};
    return FigureBuilder(person, number, detail)
        .build(feet, now.is_seated ? seated_posture(tall) : upright_posture(tall, now.speed, phase));
}

}  // namespace simrob::host
