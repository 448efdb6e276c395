#include "formats/urdf/body.hpp"

#include <fmt/format.h>

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "formats/urdf/wheels.hpp"

namespace simrob {
namespace {

struct HullPart {
    const UrdfLink* link;
    PlacedShape solid;
};

double plan_area(const Bounds& bounds) {
    return bounds.isEmpty() ? 0 : bounds.sizes().x() * bounds.sizes().y();
}

double largest_plan_area(const UrdfLink& link, const std::vector<UrdfSolid>& solids) {
    double largest = 0;
    for (const UrdfSolid& solid : solids) {
        largest = std::max(largest, plan_area(solid.envelope(link.pose).bounds()));
    }
    return largest;
}

void write_shape(const Shape& shape, MappingWriter& item) {
    if (shape.kind == Shape::Kind::box) item.point("box", 2 * shape.half_size);
    if (shape.kind == Shape::Kind::sphere) item.number("sphere", shape.radius());
    if (shape.kind != Shape::Kind::cylinder) return;
    item.section("cylinder", MappingWriter(item.mapping.location)
                                 .number("radius", shape.radius())
                                 .number("height", 2 * shape.half_size.z()));
}

/// The collisions. If those are mere tokens beside what is drawn, the boxes around the visuals stand in for them.
std::vector<HullPart> find_hull(const std::vector<const UrdfLink*>& links) {
    double largest_collision = 0;
    double largest_visual = 0;
    for (const UrdfLink* link : links) {
        largest_collision = std::max(largest_collision, largest_plan_area(*link, link->collisions));
        largest_visual = std::max(largest_visual, largest_plan_area(*link, link->visuals));
    }
    const bool are_tokens = largest_collision < largest_visual / 4;

    std::vector<HullPart> hull;
    for (const UrdfLink* link : links) {
        const bool draws_more =
            largest_plan_area(*link, link->visuals) > 2 * largest_plan_area(*link, link->collisions);
        for (const UrdfSolid& part : are_tokens&& draws_more ? link->visuals : link->collisions) {
            hull.push_back({link, part.envelope(link->pose)});
        }
    }
    return hull;
}

/// Small parts that reach the ground are casters and skids, for which the drive has its own. Large ones are cut short.
void clear_ground(std::vector<HullPart>& hull, double wheel_radius) {
    const double clearance = 0.15 * wheel_radius;
    const auto area = [](const HullPart& part) { return plan_area(part.solid.bounds()); };
    const double largest = hull.empty() ? 0 : area(*std::ranges::max_element(hull, {}, area));
    std::erase_if(hull, [&](const HullPart& part) {
        const Bounds bounds = part.solid.bounds();
        const bool is_small = bounds.sizes().head<2>().maxCoeff() < 2.5 * wheel_radius && area(part) < largest;
        return bounds.min().z() < clearance && (is_small || bounds.max().z() < 1.1 * clearance);
    });
    for (auto& [link, solid] : hull) {
        Bounds bounds = solid.bounds();
        if (bounds.min().z() >= clearance) continue;
        bounds.min().z() = clearance;
        const bool is_drum = solid.shape.kind == Shape::Kind::cylinder && std::abs(solid.pose.rotation(2, 2)) > 0.999;
        solid = {is_drum ? Shape::cylinder(solid.shape.radius(), bounds.sizes().z()) : Shape::box(bounds.sizes()),
                 {bounds.center()}};
    }
}

/// A link's first item has its name, so that a robot file can change or remove it.
MappingWriter named_item(const UrdfLink& link, std::size_t index) {
    return MappingWriter(link.location).name("name", index == 0 ? link.name : fmt::format("{}_{}", link.name, index));
}

void write_looks(const UrdfLink& link, const NamedWheel* wheel, MappingWriter& robot) {
    for (std::size_t i = 0; i < link.visuals.size(); ++i) {
        const auto& [figure, mesh_file] = link.visuals[i];
        MappingWriter item = named_item(link, i);
        Pose pose = link.pose * figure.pose;
        if (wheel != nullptr) {
            pose.position -= wheel->hub;
            item.text("link", wheel->name);
        }
        if (figure.mesh) {
            item.text("mesh", mesh_file.string()).point("scale", figure.mesh_scale);
            if (urdf_up_axis(mesh_file)) item.text("up", "z");
        } else {
            write_shape(figure.shape, item);
        }
        if (figure.colour) item.numbers("colour", {figure.colour->begin(), figure.colour->end()});
        robot.item("looks", item.pose(pose));
    }
}

/// An inertia that no body of this size could have is left to follow from the shapes. Many files hold placeholders.
void write_mass(const std::vector<UrdfLink>& links, double size, MappingWriter& robot) {
    double mass = 0;
    Vec3 centre = Vec3::Zero();
    for (const UrdfLink& link : links) {
        mass += link.mass;
        centre += link.mass * (link.pose * link.inertial_frame).position;
    }
    if (mass == 0) return;
    centre /= mass;
    robot.number("mass", mass).point("centre_of_mass", centre);

    Mat3 inertia = Mat3::Zero();
    for (const UrdfLink& link : links) {
        const auto [position, turn] = link.pose * link.inertial_frame;
        const Vec3 arm = position - centre;
        inertia += turn * link.inertia * turn.transpose() +
                   link.mass * (arm.squaredNorm() * Mat3::Identity() - arm * arm.transpose());
    }
    const Vec3 moments =
        Eigen::SelfAdjointEigenSolver<Mat3>().computeDirect(inertia).eigenvalues() / (mass * size * size);
    if (moments.minCoeff() > 0.002 && moments.maxCoeff() < 0.25) {
        robot.numbers("inertia",
                      {inertia(0, 0), inertia(1, 1), inertia(2, 2), inertia(0, 1), inertia(0, 2), inertia(1, 2)});
    }
}

}  // namespace

void write_urdf_body(const std::vector<UrdfLink>& links, const std::vector<NamedWheel>& wheels, double wheel_radius,
                     MappingWriter& robot) {
    std::vector<const NamedWheel*> wheel_of(links.size());
    for (const NamedWheel& wheel : wheels) {
        const std::vector<bool> turns = hanging_from(links, wheel.link);
        for (std::size_t link = 0; link < links.size(); ++link) {
            if (turns[link]) wheel_of[link] = &wheel;
        }
    }
    std::vector<const UrdfLink*> body_links;
    for (std::size_t link = 0; link < links.size(); ++link) {
        if (wheel_of[link] == nullptr) body_links.push_back(&links[link]);
        write_looks(links[link], wheel_of[link], robot);
    }

    std::vector<HullPart> hull = find_hull(body_links);
    clear_ground(hull, wheel_radius);
    Bounds extent(Vec3::Zero(), Vec3::Zero());
    for (const NamedWheel& wheel : wheels) {
        extent.extend(wheel.hub);
    }
    std::map<const UrdfLink*, std::size_t> parts_so_far;
    for (const auto& [link, solid] : hull) {
        MappingWriter item = named_item(*link, parts_so_far[link]++);
        write_shape(solid.shape, item);
        robot.item("body", item.pose(solid.pose));
        extent.extend(solid.bounds());
    }
    write_mass(links, extent.diagonal().norm(), robot);
}

}  // namespace simrob
