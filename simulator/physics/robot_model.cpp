#include "physics/robot_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace simrob {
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

std::vector<Figure> wheel_looks(const Wheel& wheel, const std::shared_ptr<const Mesh>& mesh) {
    if (mesh) {
        const Vec3 scale = Vec3(2 * wheel.radius, wheel.width, 2 * wheel.radius)
                               .cwiseQuotient(2 * Figure{.mesh = mesh}.envelope().shape.half_size);
        return {{.pose = {-mesh->bounds.center().cwiseProduct(scale)}, .mesh = mesh, .mesh_scale = scale}};
    }
    const PlacedShape tyre = wheel.cylinder();
    const Shape spoke = Shape::box({1.5 * wheel.radius, 1.05 * wheel.width, 0.25 * wheel.radius});
    return {{.pose = tyre.pose, .shape = tyre.shape, .colour = tyre_colour}, {.shape = spoke, .colour = metal_colour}};
}

void apply_looks(const std::vector<Look>& looks, std::vector<Link>& links) {
    std::set<std::size_t> replaced;
    for (const auto& [figure, link_name] : looks) {
        const auto link = static_cast<std::size_t>(&find_kind(links, link_name, "link") - links.data());
        if (replaced.insert(link).second) links[link].looks.clear();
        links[link].looks.push_back(figure);
    }
}

void add_servos(const Vehicle& vehicle, const RobotEntry& entry, RobotModel& model) {
    const double size = model.extent.sizes().minCoeff() / 12;
    for (std::size_t i = 0; i < vehicle.servos.size(); ++i) {
        const Servo& servo = vehicle.servos[i];
        if (std::ranges::count(model.links, servo.spec.name, &Link::name) > 0) {
            entry.description.servos[i].fail(
                fmt::format("there is already a link named '{}'; give this servo another `name`", servo.spec.name));
        }
        const Figure head{.shape = Shape::box({size, 2 * size, size}), .colour = tyre_colour};
        model.links.push_back({servo.spec.name, servo.mount, {}, {head}});
        model.actuators.push_back(servo.spec);
    }
}

}  // namespace

RobotModel describe_vehicle(const Vehicle& vehicle, const RobotEntry& entry) {
    const Chassis& chassis = vehicle.chassis;
    const RobotDescription& description = entry.description;
    Link body{"body", {}, chassis.hull, description.body_looks};
    if (body.looks.empty()) body.looks = {{chassis.hull.front().pose, chassis.hull.front().shape}};
    const bool has_mesh = body.looks.front().mesh != nullptr;

    RobotModel model{.name = entry.name, .drive = chassis.drive->spec, .links = {body}, .mass = chassis.mass.mass};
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
        for (const PlacedShape& part : link.shapes) {
            const PlacedShape solid{part.shape, link.rest * part.pose};
            model.extent.extend(solid.bounds());
            model.swing_radius = std::max(model.swing_radius, swing_radius(solid));
        }
    }
    add_servos(vehicle, entry, model);
    apply_looks(description.looks, model.links);
    return model;
}

}  // namespace simrob
