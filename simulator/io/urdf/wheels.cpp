#include "io/urdf/wheels.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

constexpr double nearly_parallel = 0.97;  // cos 14 deg, which leaves room for camber
constexpr double wheel_tolerance = 0.15;  // of a wheel's radius

constexpr double upright_kingpin = 0.8;  // cos 37 deg

bool turns_about(const UrdfLink& link, const Vec3& axis, double least_cos) {
    return link.joint.kind == UrdfJoint::Kind::turns &&
           std::abs((link.pose.rotation * link.joint.axis).dot(axis)) > least_cos;
}

bool is_named(const UrdfLink& link, const char* word) {
    return lower_case(link.name).find(word) != std::string::npos;
}

/// Along y, the middle of a mesh's tread. Its box also holds whatever sticks out on one side, such as a shaft.
double tread_middle(const Geom& geom, const Pose& link_pose, const Vec3& centre, double radius) {
    const Pose pose = link_pose * geom.pose;
    Bounds tread;
    for (const MeshPart& part : geom.mesh->parts) {
        for (const Vertex& vertex : part.vertices) {
            const auto [x, y, z] = vertex.position;
            const Vec3 point = pose.position + pose.rotation * Vec3(x, y, z).cwiseProduct(geom.mesh_scale);
            const Vec3 spoke = point - centre;
            if (std::hypot(spoke.x(), spoke.z()) > (1 - wheel_tolerance) * radius) tread.extend(point);
        }
    }
    return tread.isEmpty() ? centre.y() : tread.center().y();
}

/// The solid as a wheel, if it is round about an axle along y.
std::optional<UrdfWheel> as_wheel(const UrdfSolid& solid, const Pose& link_pose) {
    const PlacedShape envelope = solid.envelope(link_pose);
    const Bounds bounds = envelope.bounds();
    const auto& [shape, pose] = envelope;
    UrdfWheel wheel{.hub = pose.position, .radius = bounds.sizes().z() / 2, .width = bounds.sizes().y()};
    if (solid.geom.mesh) {
        // Its box may be turned about the axle, so it is measured in its own frame.
        Eigen::Index axle = 0;
        pose.rotation.row(1).cwiseAbs().maxCoeff(&axle);
        const auto [least, most] = std::minmax(shape.half_size[(axle + 1) % 3], shape.half_size[(axle + 2) % 3]);
        if (most - least > wheel_tolerance * most) return std::nullopt;
        wheel.radius = most;
        wheel.hub.y() = tread_middle(solid.geom, link_pose, pose.position, most);
        wheel.width -= 2 * std::abs(wheel.hub.y() - pose.position.y());
    } else if (shape.kind == Shape::Kind::sphere) {
        wheel.width = shape.radius();
    } else if (shape.kind == Shape::Kind::cylinder && std::abs(pose.rotation(1, 2)) > nearly_parallel) {
        wheel.radius = shape.radius();
        wheel.width = 2 * shape.half_size.z();
    } else {
        return std::nullopt;
    }
    return wheel;
}

/// A tyre lies on its joint's axis, at any distance along it. A wheel's fixed joint has no axis, and may be anywhere.
bool is_on_axle(const UrdfWheel& wheel, const UrdfLink& top, bool is_own_solid) {
    if (is_own_solid && top.joint.kind == UrdfJoint::Kind::fixed && is_named(top, "wheel")) return true;
    const bool spins = turns_about(top, Vec3::UnitY(), nearly_parallel);
    const Vec3 axle = spins ? Vec3((top.pose.rotation * top.joint.axis).normalized()) : Vec3::UnitY();
    return (wheel.hub - top.pose.position).cross(axle).norm() <= wheel_tolerance * wheel.radius;
}

/// The largest of a wheel's round solids. Twin tyres count as one, which spans both.
UrdfWheel tyre_among(const std::vector<UrdfWheel>& solids) {
    UrdfWheel tyre = *std::ranges::max_element(solids, {}, &UrdfWheel::radius);
    for (const UrdfWheel& twin : solids) {
        if (twin.radius < 0.99 * tyre.radius || (twin.hub == tyre.hub && twin.width <= tyre.width)) continue;
        const double left = std::max(tyre.hub.y() + tyre.width / 2, twin.hub.y() + twin.width / 2);
        const double right = std::min(tyre.hub.y() - tyre.width / 2, twin.hub.y() - twin.width / 2);
        tyre.hub.y() = (left + right) / 2;
        tyre.width = left - right;
    }
    return tyre;
}

/// The tyre that turns with a link: a collision if there is one.
std::optional<UrdfWheel> wheel_at(const std::vector<UrdfLink>& links, std::size_t top) {
    const std::vector<bool> turns_too = hanging_from(links, top);
    for (const auto solids : {&UrdfLink::collisions, &UrdfLink::visuals}) {
        std::vector<UrdfWheel> round;
        for (std::size_t link = top; link < links.size(); ++link) {
            if (!turns_too[link]) continue;
            for (const UrdfSolid& solid : links[link].*solids) {
                const std::optional<UrdfWheel> wheel = as_wheel(solid, links[link].pose);
                if (wheel && is_on_axle(*wheel, links[top], link == top)) round.push_back(*wheel);
            }
        }
        if (round.empty()) continue;
        UrdfWheel tyre = tyre_among(round);
        tyre.link = top;
        for (auto above = links[top].parent; above && !tyre.steered_by; above = links[*above].parent) {
            if (turns_about(links[*above], Vec3::UnitZ(), upright_kingpin)) tyre.steered_by = above;
        }
        return tyre;
    }
    return std::nullopt;
}

/// A caster trails behind its swivel.
bool is_caster(const std::vector<UrdfLink>& links, const UrdfWheel& wheel) {
    if (is_named(links[wheel.link], "caster") || is_named(links[wheel.link], "castor")) return true;
    if (!wheel.steered_by) return false;
    const UrdfLink& swivel = links[*wheel.steered_by];
    return swivel.joint.swing() == 0 &&
           std::abs(swivel.pose.position.x() - wheel.hub.x()) > wheel_tolerance * wheel.radius;
}

std::vector<UrdfAxle> pair_up(std::vector<UrdfWheel> wheels) {
    std::ranges::stable_sort(wheels, std::greater(), [](const UrdfWheel& wheel) { return wheel.hub.x(); });
    std::vector<UrdfAxle> axles;
    for (const UrdfWheel& wheel : wheels) {
        const auto axle = std::ranges::find_if(axles, [&](const UrdfAxle& known) {
            const Vec3 offset = known.left.hub - wheel.hub;
            return Vec3(offset.x(), offset.z(), known.left.radius - wheel.radius).norm() <
                   wheel_tolerance * wheel.radius;
        });
        if (axle == axles.end()) {
            axles.push_back({wheel, wheel});
        } else if (wheel.hub.y() > axle->left.hub.y()) {
            axle->left = wheel;
        } else if (wheel.hub.y() < axle->right.hub.y()) {
            axle->right = wheel;
        }
    }
    return axles;
}

/// Leaves out what does not reach the ground, and the small or single wheels that only moving object the robot up.
std::vector<UrdfAxle> keep_working_axles(std::vector<UrdfAxle> axles) {
    const auto bottom = [](const UrdfAxle& axle) { return axle.middle().z() - axle.left.radius; };
    const auto radius = [](const UrdfAxle& axle) { return axle.left.radius; };
    std::erase_if(axles, [&](const UrdfAxle& axle) { return !axle.steers() && axle.track() < radius(axle) / 2; });
    if (axles.empty()) return {};
    const double ground = bottom(*std::ranges::min_element(axles, {}, bottom));
    std::erase_if(axles, [&](const UrdfAxle& axle) { return bottom(axle) - ground > radius(axle) / 2; });
    const double largest = radius(*std::ranges::max_element(axles, {}, radius));
    std::erase_if(axles, [&](const UrdfAxle& axle) { return !axle.steers() && radius(axle) < 0.8 * largest; });
    return std::ranges::any_of(axles, [](const UrdfAxle& axle) { return axle.track() > 0; }) ? axles
                                                                                             : std::vector<UrdfAxle>();
}

template <typename MayBeWheel>
std::vector<UrdfAxle> axles_among(const std::vector<UrdfLink>& links, const MayBeWheel& may_be_wheel) {
    std::vector<UrdfWheel> wheels;
    for (std::size_t link = 1; link < links.size(); ++link) {
        const std::optional<UrdfWheel> wheel = may_be_wheel(link) ? wheel_at(links, link) : std::nullopt;
        if (!wheel || is_caster(links, *wheel)) continue;
        // A tyre may be drawn by a link that hangs from the one that has its collision shape.
        const auto is_same_tyre = [&](const UrdfWheel& known) {
            return (known.hub - wheel->hub).norm() < wheel->radius / 2 && hanging_from(links, known.link)[link];
        };
        if (std::ranges::none_of(wheels, is_same_tyre)) wheels.push_back(*wheel);
    }
    return keep_working_axles(pair_up(wheels));
}

UrdfWheel named_wheel(const std::vector<UrdfLink>& links, const Value& name) {
    const auto by_joint =
        std::ranges::find(links, name.as_text(), [](const UrdfLink& link) { return link.joint.name; });
    const UrdfLink& link = by_joint != links.end() ? *by_joint : find_kind(links, name, "link");
    const auto index = static_cast<std::size_t>(&link - links.data());
    if (const std::optional<UrdfWheel> round = wheel_at(links, index)) return *round;

    const std::vector<UrdfSolid>& solids = link.collisions.empty() ? link.visuals : link.collisions;
    if (solids.empty())
        name.fail(fmt::format("the link '{}' has no shape to give its size; name one that has", link.name));
    const Bounds bounds = solids.front().envelope(link.pose).bounds();
    return {index, bounds.center(), bounds.sizes().z() / 2, bounds.sizes().y()};
}

}  // namespace

std::vector<bool> hanging_from(const std::vector<UrdfLink>& links, std::size_t top) {
    std::vector<bool> hangs(links.size());
    for (std::size_t link = top; link < links.size(); ++link) {
        hangs[link] = link == top || hangs[links[link].parent.value_or(0)];
    }
    return hangs;
}

std::vector<UrdfAxle> named_axles(const std::vector<UrdfLink>& links, const Value& names) {
    std::vector<UrdfWheel> wheels;
    for (const Value& name : names.as_list()) {
        wheels.push_back(named_wheel(links, name));
    }
    if (wheels.size() % 2 != 0) names.fail("wheels come in pairs; name a left and a right one for each axle");
    std::ranges::stable_sort(wheels, std::greater(), [](const UrdfWheel& wheel) { return wheel.hub.x(); });
    std::vector<UrdfAxle> axles;
    for (std::size_t i = 0; i < wheels.size(); i += 2) {
        const auto [right, left] =
            std::ranges::minmax(wheels[i], wheels[i + 1], {}, [](const UrdfWheel& w) { return w.hub.y(); });
        const Vec3 across = left.hub - right.hub;
        if (across.y() <= std::max(2 * std::hypot(across.x(), across.z()), left.radius / 2)) return {};
        axles.push_back({left, right});
        if (i > 0 || wheels.size() != 4) axles.back().left.steered_by = axles.back().right.steered_by = std::nullopt;
    }
    return axles;
}

std::vector<UrdfAxle> find_axles(const std::vector<UrdfLink>& links) {
    const auto spins = [&](std::size_t link) {
        const double swing = links[link].joint.swing();
        return turns_about(links[link], Vec3::UnitY(), nearly_parallel) && (swing == 0 || swing > 3);
    };
    if (std::vector<UrdfAxle> axles = axles_among(links, spins); !axles.empty()) return axles;

    // Some makers fix the wheels, and leave the driving to a plugin.
    return axles_among(links, [&](std::size_t link) {
        const auto is_cylinder = [](const UrdfSolid& solid) { return solid.geom.shape.kind == Shape::Kind::cylinder; };
        return links[link].joint.kind == UrdfJoint::Kind::fixed &&
               (is_named(links[link], "wheel") || std::ranges::any_of(links[link].collisions, is_cylinder));
    });
}

}  // namespace simrob::host
