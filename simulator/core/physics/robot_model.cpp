#include "core/physics/robot_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "core/model/shape_mesh.hpp"

namespace simrob::host {
namespace {

double swing_radius(const PlacedShape& solid) {
    const auto& [shape, pose] = solid;
    const bool is_upright_cylinder = shape.kind == Shape::Kind::cylinder && std::abs(pose.rotation(2, 2)) == 1;
    if (shape.kind == Shape::Kind::sphere || is_upright_cylinder)
        return pose.position.head<2>().norm() + shape.radius();
    const Bounds bounds = solid.bounds();
    return bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).head<2>().norm();
}

constexpr Colour tyre_colour{0.1F, 0.1F, 0.11F};
constexpr Colour metal_colour{0.8F, 0.8F, 0.82F};

/// A hub with rollers round it. The axle of the one on the ground is the way that the wheel grips.
std::vector<Geom> roller_looks(const Wheel& wheel, double grip_angle) {
    constexpr int count = 10;
    const double thickness = 0.17 * wheel.radius;
    const double length = grip_angle == 0 ? 0.42 * wheel.radius : std::min(1.2 * wheel.width, 0.8 * wheel.radius);
    std::vector<Geom> looks{{.pose = wheel.cylinder().pose,
                             .shape = Shape::cylinder(0.72 * wheel.radius, 0.7 * wheel.width),
                             .colour = metal_colour}};
    for (int i = 0; i < count; ++i) {
        const Pose spun{Vec3::Zero(), rotation_from(0, 2 * pi * i / count)};
        looks.push_back({.pose = spun * Pose{{0, 0, thickness - wheel.radius}, rotation_from(grip_angle, pi / 2)},
                         .shape = Shape::cylinder(thickness, length),
                         .colour = tyre_colour});
    }
    return {{.mesh = std::make_shared<const Mesh>(merged(looks))}};
}

std::vector<Geom> wheel_looks(const Wheel& wheel, const std::shared_ptr<const Mesh>& mesh) {
    if (mesh) {
        const Vec3 scale = Vec3(2 * wheel.radius, wheel.width, 2 * wheel.radius)
                               .cwiseQuotient(2 * Geom{.mesh = mesh}.envelope().shape.half_size);
        return {{.pose = {-mesh->bounds.center().cwiseProduct(scale)}, .mesh = mesh, .mesh_scale = scale}};
    }
    const PlacedShape tyre = wheel.cylinder();
    if (wheel.grip_angle) return roller_looks(wheel, *wheel.grip_angle);
    const Shape spoke = Shape::box({1.5 * wheel.radius, 1.05 * wheel.width, 0.25 * wheel.radius});
    return {{.pose = tyre.pose, .shape = tyre.shape, .colour = tyre_colour}, {.shape = spoke, .colour = metal_colour}};
}

bool is_picture(const Geom& geom) {
    return geom.mesh && geom.mesh->parts.size() == 1 && geom.mesh->parts.front().name == "picture";
}

/// Tags and pictures stay, as they do on an object.
void apply_looks(const std::vector<Look>& looks, std::vector<Link>& links) {
    std::set<std::size_t> replaced;
    for (const auto& [geom, link_name] : looks) {
        const auto link = static_cast<std::size_t>(&find_kind(links, link_name, "link") - links.data());
        if (replaced.insert(link).second) std::erase_if(links[link].looks, std::not_fn(is_picture));
        links[link].looks.push_back(geom);
    }
}

std::vector<PlacedShape> shapes_of(const Hull& hull) {
    return {hull.begin(), hull.end()};
}

void add_link(Link link, const Location& location, RobotModel& model) {
    if (std::ranges::count(model.links, link.name, &Link::name) > 0) {
        throw InputError(location,
                         fmt::format("there is already a link named '{}'; give this one another `name`", link.name));
    }
    model.links.push_back(std::move(link));
}

void measure(const std::vector<PlacedShape>& shapes, const Pose& rest, RobotModel& model) {
    for (const PlacedShape& part : shapes) {
        const PlacedShape solid{part.shape, rest * part.pose};
        model.extent.extend(solid.bounds());
        model.swing_radius = std::max(model.swing_radius, swing_radius(solid));
    }
}

void add_servos(const Vehicle& vehicle, const RobotEntry& entry, RobotModel& model) {
    const double size = model.extent.sizes().minCoeff() / 12;
    for (std::size_t i = 0; i < vehicle.servos.size(); ++i) {
        const Servo& servo = vehicle.servos[i];
        const Geom head{.shape = Shape::box({size, 2 * size, size}), .colour = tyre_colour};
        add_link({servo.spec.name, servo.mount, {}, {head}}, entry.description.servos[i].location, model);
        model.actuators.push_back(servo.spec);
    }
}

void add_limbs(const Vehicle& vehicle, const RobotEntry& entry, RobotModel& model) {
    for (std::size_t i = 0; i < vehicle.limbs.size(); ++i) {
        const Limb& limb = vehicle.limbs[i];
        const LimbDescription& description = entry.description.limbs[i];
        add_link({description.name, limb.on_body, shapes_of(limb.hull), description.body_looks}, description.location,
                 model);
        if (const std::optional<ActuatorSpec> actuator = limb.joint.actuator()) model.actuators.push_back(*actuator);
    }
}

}  // namespace

RobotModel describe_vehicle(const Vehicle& vehicle, const RobotEntry& entry) {
    const Chassis& chassis = vehicle.chassis;
    const RobotDescription& description = entry.description;
    Link body{"body", {}, chassis.hull, description.body_looks};
    if (body.looks.empty() && !chassis.hull.empty())
        body.looks = {{chassis.hull.front().pose, chassis.hull.front().shape}};
    const bool has_mesh = !body.looks.empty() && body.looks.front().mesh != nullptr;

    RobotModel model{.name = entry.name, .drive = chassis.drive->spec, .links = {body}, .mass = chassis.whole_mass};
    for (const Strut& strut : chassis.struts) {
        const Wheel& wheel = strut.wheel;
        if (!wheel.caster) {
            model.links.push_back(
                {wheel.name, wheel.rest_pose(), {wheel.cylinder()}, wheel_looks(wheel, description.wheel_mesh)});
        } else if (!has_mesh) {
            model.links.front().looks.push_back(
                {.pose = wheel.rest_pose(), .shape = Shape::sphere(wheel.radius), .colour = metal_colour});
        }
    }
    for (const Link& link : model.links) {
        measure(link.shapes, link.rest, model);
    }
    for (const Limb& limb : vehicle.limbs) {
        measure(shapes_of(limb.hull), limb.on_body, model);
    }
    if (model.extent.isEmpty()) model.extent.extend(Vec3::Zero());
    add_servos(vehicle, entry, model);
    add_limbs(vehicle, entry, model);
    apply_looks(description.looks, model.links);
    return model;
}

}  // namespace simrob::host
