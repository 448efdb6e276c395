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

/// Along y, the middle of a mesh's tread, and the gap in it there. Its box also holds whatever sticks out on one side,
/// such as a shaft.
std::pair<double, double> measure_tread(const Geom& geom, const Pose& link_pose, const Vec3& centre, double radius) {
    const Pose pose = link_pose * geom.pose;
    std::vector<double> tread;
    for (const MeshPart& part : geom.mesh->parts) {
        for (const Vertex& vertex : part.vertices) {
            const auto [x, y, z] = vertex.position;
            const Vec3 point = pose.position + pose.rotation * Vec3(x, y, z).cwiseProduct(geom.mesh_scale);
            const Vec3 spoke = point - centre;
            if (std::hypot(spoke.x(), spoke.z()) > (1 - wheel_tolerance) * radius) tread.push_back(point.y());
        }
    }
    if (tread.empty()) return {centre.y(), 0};
    const auto [least, most] = std::ranges::minmax(tread);
    const auto from_middle = [middle = (least + most) / 2](double y) { return std::abs(y - middle); };
    return {(least + most) / 2, 2 * from_middle(std::ranges::min(tread, {}, from_middle))};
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
        std::tie(wheel.hub.y(), wheel.gap) = measure_tread(solid.geom, link_pose, pose.position, most);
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
        tyre.gap = left - right - tyre.width - twin.width;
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
        for (auto above = std::optional(top); above && !tyre.steered_by; above = links[*above].parent) {
            if (turns_about(links[*above], Vec3::UnitZ(), upright_kingpin)) tyre.steered_by = above;
        }
        return tyre;
    }
    return std::nullopt;
}

/// The wheel itself; or both, if its link is an axle with a tyre at each end.
std::vector<UrdfWheel> tyres_of(const UrdfWheel& wheel) {
    if (wheel.gap < 1.5 * wheel.radius || wheel.gap > 0.97 * wheel.width) return {wheel};
    std::vector<UrdfWheel> tyres(
        2, {wheel.link, wheel.hub, wheel.radius, (wheel.width - wheel.gap) / 2, 0, wheel.steered_by});
    tyres[0].hub.y() += (wheel.width + wheel.gap) / 4;
    tyres[1].hub.y() -= (wheel.width + wheel.gap) / 4;
    return tyres;
}

/// A caster trails behind its swivel.
bool is_caster(const std::vector<UrdfLink>& links, const UrdfWheel& wheel) {
    if (links[wheel.link].joint.is_commanded && (!wheel.steered_by || links[*wheel.steered_by].joint.is_commanded))
        return false;
    if (is_named(links[wheel.link], "caster") || is_named(links[wheel.link], "castor")) return true;
    if (!wheel.steered_by) return false;
    const UrdfLink& swivel = links[*wheel.steered_by];
    if (swivel.joint.is_commanded) return false;
    const auto is_driven = [](const UrdfLink& link) { return link.joint.is_commanded; };
    if (swivel.joint.is_continuous && std::ranges::any_of(links, is_driven)) return true;
    return (swivel.joint.swing() == 0 || swivel.joint.swing() > 3) &&
           std::abs(swivel.pose.position.x() - wheel.hub.x()) > wheel_tolerance * wheel.radius;
}

std::vector<UrdfAxle> pair_up(std::vector<UrdfWheel> wheels) {
    std::ranges::stable_sort(wheels, std::greater(), [](const UrdfWheel& wheel) { return wheel.hub.x(); });
    std::vector<UrdfAxle> axles;
    for (const UrdfWheel& wheel : wheels) {
        const auto axle = std::ranges::find_if(axles, [&](const UrdfAxle& known) {
            const Vec3 offset = known.left.hub - wheel.hub;
            return Vec3(offset.x(), offset.z(), known.left.radius - wheel.radius).norm() <
                   (wheel.steered_by && known.steers() ? 3 : 1) * wheel_tolerance * wheel.radius;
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

/// Leaves out what does not reach the ground, and the small or single wheels that only prop the robot up.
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
std::vector<UrdfAxle> axles_among(const std::vector<UrdfLink>& links, const MayBeWheel& may_be_wheel,
                                  bool takes_casters = false) {
    std::vector<UrdfWheel> wheels;
    for (std::size_t link = 1; link < links.size(); ++link) {
        const std::optional<UrdfWheel> wheel = may_be_wheel(link) ? wheel_at(links, link) : std::nullopt;
        if (!wheel || (is_caster(links, *wheel) && !(takes_casters && wheel->steered_by))) continue;
        // A tyre may be drawn by a link that hangs from the one that has its collision shape.
        const auto is_same_tyre = [&](const UrdfWheel& known) {
            return (known.hub - wheel->hub).norm() < wheel->radius / 2 && hanging_from(links, known.link)[link];
        };
        if (std::ranges::any_of(wheels, is_same_tyre)) continue;
        const auto twin = std::ranges::find_if(wheels, [&](const UrdfWheel& known) {
            return known.steered_by && known.steered_by == wheel->steered_by &&
                   (known.hub - wheel->hub).norm() < 2 * wheel->radius;
        });
        if (twin != wheels.end()) {
            *twin = tyre_among({*twin, *wheel});
        } else {
            std::ranges::copy(tyres_of(*wheel), std::back_inserter(wheels));
        }
    }
    // A joint that carries them all turns the rest of the robot, and steers nothing.
    if (std::ranges::all_of(wheels,
                            [&](const UrdfWheel& wheel) { return wheel.steered_by == wheels.front().steered_by; })) {
        for (UrdfWheel& wheel : wheels) {
            wheel.steered_by.reset();
        }
    }
    return keep_working_axles(pair_up(wheels));
}

/// Whatever its shape. Nothing if it has none.
std::optional<UrdfWheel> wheel_of_any_shape(const std::vector<UrdfLink>& links, std::size_t link) {
    if (std::optional<UrdfWheel> round = wheel_at(links, link)) return round;
    const Bounds bounds = bounds_of(links[link]);
    if (bounds.isEmpty()) return std::nullopt;
    return UrdfWheel{link, bounds.center(), bounds.sizes().z() / 2, bounds.sizes().y()};
}

/// Whether nothing that turns with it reaches beyond its tyre, as a leg does from its motor.
bool is_all_tyre(const std::vector<UrdfLink>& links, const UrdfWheel& wheel) {
    const std::vector<bool> turns_too = hanging_from(links, wheel.link);
    for (std::size_t link = wheel.link; link < links.size(); ++link) {
        const Bounds bounds = turns_too[link] ? bounds_of(links[link]) : Bounds();
        if (bounds.isEmpty()) continue;
        const Vec3 reach = (bounds.max() - wheel.hub).cwiseMax(wheel.hub - bounds.min());
        if (std::max(reach.x(), reach.z()) > 1.6 * wheel.radius) return false;  // a mesh's box may be turned
    }
    return true;
}

}  // namespace

std::vector<UrdfAxle> axles_of(const std::vector<UrdfLink>& links, std::span<const std::size_t> wheels) {
    std::vector<UrdfWheel> found;
    for (const std::size_t link : wheels) {
        const std::optional<UrdfWheel> wheel = wheel_of_any_shape(links, link);
        // One that spins about x shows that the robot faces another way, unless its shape says otherwise.
        if (!wheel || (turns_about(links[link], Vec3::UnitX(), nearly_parallel) && !wheel_at(links, link))) return {};
        std::ranges::copy(tyres_of(*wheel), std::back_inserter(found));
    }
    if (found.size() % 2 != 0) return {};
    std::ranges::stable_sort(found, std::greater(), [](const UrdfWheel& wheel) { return wheel.hub.x(); });
    std::vector<UrdfAxle> axles;
    for (std::size_t i = 0; i < found.size(); i += 2) {
        const auto [right, left] =
            std::ranges::minmax(found[i], found[i + 1], {}, [](const UrdfWheel& w) { return w.hub.y(); });
        const Vec3 across = left.hub - right.hub;
        if (across.y() <= std::max(2 * std::hypot(across.x(), across.z()), left.radius / 2)) return {};
        axles.push_back({left, right});
        if (found.size() != 4) axles.back().left.steered_by = axles.back().right.steered_by = std::nullopt;
    }
    return axles;
}

std::vector<UrdfAxle> named_axles(const std::vector<UrdfLink>& links, const Value& names) {
    std::vector<std::size_t> wheels;
    for (const Value& name : names.as_list()) {
        const auto by_joint =
            std::ranges::find(links, name.as_text(), [](const UrdfLink& link) { return link.joint.name; });
        const UrdfLink& link = by_joint != links.end() ? *by_joint : find_kind(links, name, "link");
        if (!wheel_of_any_shape(links, wheels.emplace_back(&link - links.data())))
            name.fail(
                fmt::format("the link '{}' has no shape to give its size; name a link that has a shape", link.name));
    }
    return axles_of(links, wheels);
}

std::vector<std::size_t> stray_wheels(const std::vector<UrdfLink>& links, const std::vector<UrdfAxle>& axles) {
    const double radius = axles.empty() ? 0 : axles.back().left.radius;
    const double ground = axles.empty() ? bounds_of(links).min().z() : axles.back().middle().z() - radius;
    std::vector<std::size_t> strays;
    for (std::size_t link = 1; link < links.size(); ++link) {
        const UrdfJoint& joint = links[link].joint;
        const Bounds bounds = bounds_of(links[link]);
        if (bounds.isEmpty() || bounds.min().z() - ground > bounds.sizes().z() / 4 || bounds.sizes().z() < 1.6 * radius)
            continue;
        const auto is_part_of = [&](const UrdfWheel& wheel) {
            return hanging_from(links, link)[wheel.link] || bounds.contains(wheel.hub) ||
                   (bounds.center() - wheel.hub).norm() < wheel.radius;
        };
        const auto has_it = [&](const UrdfAxle& axle) {
            const Vec3 off_axle = bounds.center() - axle.middle();
            const bool is_between = std::abs(off_axle.x()) < radius / 2 && std::abs(off_axle.y()) < axle.track() / 2;
            return is_between || is_part_of(axle.left) || is_part_of(axle.right);
        };
        const std::optional<UrdfWheel> wheel = wheel_at(links, link);
        if (std::ranges::any_of(axles, has_it) || is_caster(links, wheel.value_or(UrdfWheel{link}))) continue;
        const double off_axis =
            (bounds.center() - links[link].pose.position).cross(links[link].pose.rotation * joint.axis).norm();
        const bool is_leaf = std::ranges::count(links, std::optional(link), &UrdfLink::parent) == 0;
        const bool is_ball = bounds.sizes().minCoeff() > 0.95 * bounds.sizes().maxCoeff() && !axles.empty();
        if (axles.empty()
                ? is_named(links[link], "wheel") ||
                      (joint.is_continuous && is_leaf && off_axis < wheel_tolerance * bounds.sizes().z())
                : joint.kind == UrdfJoint::Kind::turns && !is_ball && (wheel || is_named(links[link], "wheel")))
            strays.push_back(link);
    }
    return strays;
}

bool are_wheels(const std::vector<UrdfAxle>& axles, const std::vector<UrdfLink>& links) {
    const double ground = bounds_of(links).min().z();
    return std::ranges::any_of(axles, [&](const UrdfAxle& axle) {
        const UrdfLink& wheel = links[axle.left.link];
        int leg_joints = 0;
        bool hangs_on_joint = false;
        for (auto above = wheel.parent; above; above = links[*above].parent) {
            const UrdfJoint& joint = links[*above].joint;
            hangs_on_joint = hangs_on_joint || joint.moves();
            if (turns_about(links[*above], Vec3::UnitY(), nearly_parallel) && joint.max_effort > 0 &&
                joint.swing() > 45 * degree)
                ++leg_joints;
        }
        const bool is_low = axle.middle().z() - ground < 2 * axle.left.radius;
        if (!wheel.joint.moves()) return !hangs_on_joint && (is_low || is_named(wheel, "wheel"));
        return leg_joints < 2 && (is_low || !hangs_on_joint || is_named(wheel, "wheel"));
    });
}

std::vector<UrdfAxle> find_axles(const std::vector<UrdfLink>& links) {
    const auto spins = [&](std::size_t link) {
        const double swing = links[link].joint.swing();
        const bool rolls = turns_about(links[link], Vec3::UnitY(), nearly_parallel) && (swing == 0 || swing > 3);
        // Some makers let a front wheel only steer.
        const bool steers = turns_about(links[link], Vec3::UnitZ(), upright_kingpin) && swing > 0 && swing < pi / 2 &&
                            is_named(links[link], "wheel");
        const std::optional<UrdfWheel> wheel = rolls || steers ? wheel_at(links, link) : std::nullopt;
        return wheel && is_all_tyre(links, *wheel);
    };
    if (std::vector<UrdfAxle> axles = axles_among(links, spins); !axles.empty()) return axles;

    // Others fix the wheels or give them no axis, and leave the driving to a plugin or a program.
    const auto hinge_above = [&](std::size_t link) {
        const std::size_t parent = links[link].parent.value_or(0);
        const bool is_hinge = is_named(links[parent], "hinge") || is_named(links[parent], "steer");
        return is_hinge && links[link].joint.is_continuous ? std::optional(parent) : std::nullopt;
    };
    std::vector<UrdfAxle> axles = axles_among(links, [&](std::size_t link) {
        const auto is_cylinder = [](const UrdfSolid& solid) { return solid.geom.shape.kind == Shape::Kind::cylinder; };
        if (links[link].joint.kind != UrdfJoint::Kind::fixed)
            return is_named(links[link], "wheel") && hinge_above(link);
        return is_named(links[link], "wheel") || std::ranges::any_of(links[link].collisions, is_cylinder);
    });
    for (auto& [left, right] : axles) {
        if (!left.steered_by)
            std::tie(left.steered_by, right.steered_by) = std::pair(hinge_above(left.link), hinge_above(right.link));
    }
    if (!axles.empty() && are_wheels(axles, links)) return axles;

    // Where all the wheels are casters, motors turn and steer them.
    const std::vector<UrdfAxle> powered = axles_among(links, spins, true);
    return powered.size() == 2 ? powered : axles;
}

}  // namespace simrob::host
