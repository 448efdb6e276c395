#include "core/physics/limb.hpp"

#include <algorithm>

#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

Bounds bounds_around(const std::vector<BodyPart>& parts, const Pose& pose) {
    Bounds bounds;
    for (const BodyPart& part : parts) {
        bounds.extend(PlacedShape{part.solid.shape, pose * part.solid.pose}.bounds());
    }
    return bounds;
}

bool has_mesh(const BodyDescription& piece) {
    return std::ranges::any_of(piece.body, [](const BodyPart& part) { return part.collision.mesh != nullptr; });
}

/// Pieces that share a joint, or that overlap as built, pass through each other. So do two meshes: a maker's links fit
/// into each other with thousands of triangles.
void find_collisions(const RobotDescription& robot, std::vector<Limb>& limbs) {
    std::vector<Bounds> earlier{bounds_around(robot.body, {})};
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        const Bounds own = bounds_around(robot.limbs[i].body, limbs[i].on_body);
        for (std::size_t part = 0; part <= i; ++part) {
            constexpr double least_gap = 1e-3;  // m
            const bool are_meshes =
                has_mesh(robot.limbs[i]) && (part > 0 ? has_mesh(robot.limbs[part - 1]) : has_mesh(robot));
            const bool can_meet = !are_meshes && part != limbs[i].parent && !own.isEmpty() && !earlier[part].isEmpty();
            limbs[i].collides_with.push_back(can_meet && own.exteriorDistance(earlier[part]) > least_gap);
        }
        earlier.push_back(own);
    }
}

/// For each limb, whether it ends a chain and starts about as low as any that does. A head or a tail does not.
std::vector<bool> find_likely_feet(const RobotDescription& robot, const std::vector<Limb>& limbs) {
    Bounds whole = bounds_around(robot.body, {});
    std::vector<double> soles(limbs.size(), infinity);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        const Bounds own = bounds_around(robot.limbs[i].body, limbs[i].on_body);
        whole.extend(own);
        if (!own.isEmpty() && std::ranges::count(limbs, i + 1, &Limb::parent) == 0) soles[i] = own.min().z();
    }
    std::vector<bool> feet(limbs.size());
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        feet[i] = soles[i] < std::ranges::min(soles) + whole.sizes().z() / 4;
    }
    return feet;
}

/// Finds the joints that others mimic, and starts those others where they belong.
void link_mimics(std::vector<Limb>& limbs) {
    std::vector<std::string> names(limbs.size());
    std::ranges::transform(limbs, names.begin(), [](const Limb& limb) { return limb.joint.name; });
    for (Limb& limb : limbs) {
        if (!limb.joint.mimic) continue;
        auto& [name, multiplier, offset, leader] = *limb.joint.mimic;
        leader = find_name(names, name, "joint");
        if (limbs[leader].joint.mimic)
            name.fail("that joint already mimics another joint; name the joint that it follows");
        limb.position[0] =
            std::clamp(multiplier * limbs[leader].position[0] + offset, limb.joint.least[0], limb.joint.most[0]);
        // It stands for a linkage, which its leader cannot overpower. Otherwise a load would push two fingers aside.
        const Joint& leading = limbs[leader].joint;
        const double needed = multiplier != 0 ? 2 * leading.max_effort / std::abs(multiplier) : 0;
        limb.joint.max_effort = std::max(limb.joint.max_effort, needed);
    }
}

}  // namespace

Limb::Limb(const LimbDescription& description)
    : joint(description.joint, description.name),
      parent(description.parent ? static_cast<std::uint32_t>(*description.parent + 1) : 0),
      mount(description.mount),
      mass(as_stated(description, weighed(description.body))),
      position(joint.start),
      target(joint.servo == Joint::Servo::position ? joint.start : Vec3::Zero()) {
    for (const BodyPart& part : description.body) {
        hull.push_back({part.solid});
        radius = std::max(radius, (part.solid.pose.position - mass.centre).norm() + part.solid.shape.half_size.norm());
    }
}

void Limb::aim(std::span<const double> values) {
    for (Eigen::Index axis = 0; axis < std::ssize(values); ++axis) {
        target[axis] = joint.servo == Joint::Servo::speed
                           ? std::clamp(values[axis], -joint.max_speed, joint.max_speed)
                           : std::clamp(values[axis], joint.least[axis], joint.most[axis]);
    }
}

void Limb::brake() {
    if (joint.servo == Joint::Servo::speed) target.setZero();
}

std::vector<Limb> make_limbs(const RobotDescription& robot, bool has_wheels) {
    constexpr double rubber_friction = 1;
    std::vector<Limb> limbs(robot.limbs.begin(), robot.limbs.end());
    link_mimics(limbs);
    std::vector<Vec3> starts(limbs.size());
    std::ranges::transform(limbs, starts.begin(), &Limb::position);
    const std::vector<Pose> poses = limb_poses(limbs, starts);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        limbs[i].on_body = poses[i];
    }
    const std::vector<bool> likely_feet = find_likely_feet(robot, limbs);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        limbs[i].is_foot = robot.limbs[i].is_foot.value_or(likely_feet[i] && !has_wheels && !robot.is_fixed);
        limbs[i].friction = robot.limbs[i].friction.value_or(limbs[i].is_foot ? rubber_friction : hull_friction);
    }
    find_collisions(robot, limbs);
    return limbs;
}

std::vector<Pose> limb_poses(std::span<const Limb> limbs, std::span<const Vec3> positions) {
    std::vector<Pose> poses;
    for (const Limb& limb : limbs) {
        const Pose parent = limb.parent > 0 ? poses[limb.parent - 1] : Pose();
        poses.push_back(parent * limb.mount * limb.joint.offset_at(positions[poses.size()]));
    }
    return poses;
}

Bounds reach_of(std::span<const Limb> limbs) {
    struct ReachSphere {
        Vec3 anchor;    ///< the first joint of its chain
        double length;  ///< from there to its own origin, at the most
    };
    std::vector<ReachSphere> tethers;
    Bounds reach;
    for (const Limb& limb : limbs) {
        ReachSphere tether{limb.mount.position, 0};
        if (limb.parent > 0) {
            tether = tethers[limb.parent - 1];
            tether.length += limb.mount.position.norm();
        }
        if (limb.joint.kind == Joint::Kind::slider) tether.length += std::max(-limb.joint.least[0], limb.joint.most[0]);
        tethers.push_back(tether);
        for (const PlacedShape& part : limb.hull) {
            const double radius = tether.length + part.pose.position.norm() + part.shape.half_size.norm();
            reach.extend(Bounds(tether.anchor.array() - radius, tether.anchor.array() + radius));
        }
    }
    return reach;
}

}  // namespace simrob::host
