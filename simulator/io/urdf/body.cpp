#include "io/urdf/body.hpp"

#include <fmt/format.h>

#include <Eigen/Eigenvalues>
#include <algorithm>

namespace simrob::host {
namespace {

struct BodySolid {
    const UrdfLink* link;
    PlacedShape solid;
    const UrdfSolid* source;  ///< null once the solid no longer is the box around it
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

void write_mesh(const UrdfSolid& solid, MappingWriter& item) {
    item.text("mesh", solid.mesh_file.string()).point("scale", solid.geom.mesh_scale);
    if (urdf_up_axis(solid.mesh_file)) item.text("up", "z");
    if (!solid.mesh_part.empty())
        item.name("part", solid.mesh_part).text("centred", solid.is_centred ? "true" : "false");
}

/// The collisions. If those are mere tokens beside what is drawn, the boxes around the visuals stand in for them.
std::vector<BodySolid> find_hull(const std::vector<const UrdfLink*>& links) {
    double largest_collision = 0;
    double largest_visual = 0;
    for (const UrdfLink* link : links) {
        largest_collision = std::max(largest_collision, largest_plan_area(*link, link->collisions));
        largest_visual = std::max(largest_visual, largest_plan_area(*link, link->visuals));
    }
    const bool are_tokens = largest_collision < largest_visual / 4;

    std::vector<BodySolid> hull;
    for (const UrdfLink* link : links) {
        const bool draws_more =
            largest_plan_area(*link, link->visuals) > 2 * largest_plan_area(*link, link->collisions);
        for (const UrdfSolid& part : are_tokens&& draws_more ? link->visuals : link->collisions) {
            hull.push_back({link, part.envelope(link->pose), &part});
        }
    }
    return hull;
}

/// Small parts that reach the ground are casters and skids, for which the drive has its own. Large ones are cut short.
void clear_ground(std::vector<BodySolid>& hull, double wheel_radius) {
    const double clearance = 0.15 * wheel_radius;
    const auto area = [](const BodySolid& part) { return plan_area(part.solid.bounds()); };
    const double largest = hull.empty() ? 0 : area(*std::ranges::max_element(hull, {}, area));
    std::erase_if(hull, [&](const BodySolid& part) {
        const Bounds bounds = part.solid.bounds();
        const bool is_small = bounds.sizes().head<2>().maxCoeff() < 2.5 * wheel_radius && area(part) < largest;
        return bounds.min().z() < clearance && (is_small || bounds.max().z() < 1.1 * clearance);
    });
    for (auto& [link, solid, source] : hull) {
        Bounds bounds = solid.bounds();
        if (bounds.min().z() >= clearance) continue;
        bounds.min().z() = clearance;
        if (source->geom.mesh && solid.pose.rotation.cwiseAbs().colwise().maxCoeff().minCoeff() > 0.9999) {
            solid = {Shape::box(solid.pose.turn_to_local(bounds.sizes()).cwiseAbs()),
                     {bounds.center(), solid.pose.rotation}};
            continue;
        }
        source = nullptr;
        const bool is_drum = solid.shape.kind == Shape::Kind::cylinder && std::abs(solid.pose.rotation(2, 2)) > 0.999;
        solid = {is_drum ? Shape::cylinder(solid.shape.radius(), bounds.sizes().z()) : Shape::box(bounds.sizes()),
                 {bounds.center()}};
    }
}

/// A link's first item has its name, so that a robot file can change or remove it.
MappingWriter named_item(const UrdfLink& link, std::size_t index) {
    return MappingWriter(link.location).name("name", index == 0 ? link.name : fmt::format("{}_{}", link.name, index));
}

/// On the robot's link named `carrier`, whose frame is `frame`. "" is the body.
void write_looks(const UrdfLink& link, const std::string& carrier, const Pose& frame, MappingWriter& robot) {
    for (std::size_t i = 0; i < link.visuals.size(); ++i) {
        const Geom& geom = link.visuals[i].geom;
        MappingWriter item = named_item(link, i);
        const Pose pose = frame.relative(link.pose * geom.pose);
        if (!carrier.empty()) item.name("link", carrier);
        if (geom.mesh) {
            write_mesh(link.visuals[i], item);
        } else {
            write_shape(geom.shape, item);
        }
        if (geom.colour) item.numbers("colour", {geom.colour->begin(), geom.colour->end()});
        robot.item("looks", item.pose(pose));
    }
}

struct Inertial {
    double mass;
    Mat3 inertia;  ///< about the centre of mass
};

/// Writes nothing, and returns nothing, if they have no mass.
std::optional<Inertial> write_mass(const std::vector<UrdfLink>& links, MappingWriter& piece) {
    double mass = 0;
    Vec3 centre = Vec3::Zero();
    for (const UrdfLink& link : links) {
        mass += link.mass;
        centre += link.mass * (link.pose * link.inertial_frame).position;
    }
    if (mass == 0) return std::nullopt;
    centre /= mass;
    piece.number("mass", mass).point("centre_of_mass", centre);

    Mat3 inertia = Mat3::Zero();
    for (const UrdfLink& link : links) {
        const auto [position, turn] = link.pose * link.inertial_frame;
        const Vec3 arm = position - centre;
        inertia += turn * link.inertia * turn.transpose() +
                   link.mass * (arm.squaredNorm() * Mat3::Identity() - arm * arm.transpose());
    }
    return Inertial{mass, inertia};
}

Vec3 principal_moments(const Mat3& inertia) {
    return Eigen::SelfAdjointEigenSolver<Mat3>().computeDirect(inertia).eigenvalues();
}

void write_inertia(const Mat3& inertia, MappingWriter& piece) {
    piece.numbers("inertia",
                  {inertia(0, 0), inertia(1, 1), inertia(2, 2), inertia(0, 1), inertia(0, 2), inertia(1, 2)});
}

void write_hull(const std::vector<BodySolid>& hull, MappingWriter& piece) {
    std::map<const UrdfLink*, std::size_t> parts_so_far;
    for (const auto& [link, solid, source] : hull) {
        MappingWriter item = named_item(*link, parts_so_far[link]++);
        write_shape(solid.shape, item);
        if (source != nullptr && source->geom.mesh) {
            MappingWriter mesh(link->location);
            write_mesh(*source, mesh);
            item.section("collision", mesh);
        }
        piece.item("body", item.pose(solid.pose));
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
        const NamedWheel* wheel = wheel_of[link];
        if (wheel == nullptr) body_links.push_back(&links[link]);
        write_looks(links[link], wheel != nullptr ? wheel->name : "",
                    wheel != nullptr ? Pose{wheel->hub, rotation_from(wheel->heading)} : Pose(), robot);
    }

    std::vector<BodySolid> hull = find_hull(body_links);
    clear_ground(hull, wheel_radius);
    Bounds extent(Vec3::Zero(), Vec3::Zero());
    for (const NamedWheel& wheel : wheels) {
        extent.extend(wheel.hub);
    }
    for (const BodySolid& part : hull) {
        extent.extend(part.solid.bounds());
    }
    write_hull(hull, robot);

    // An inertia that no body of this size could have is left to follow from the shapes. Many files hold placeholders.
    const std::optional<Inertial> whole = write_mass(links, robot);
    if (!whole) return;
    const Vec3 moments = principal_moments(whole->inertia) / (whole->mass * extent.diagonal().squaredNorm());
    if (moments.minCoeff() > 0.002 && moments.maxCoeff() < 0.25) write_inertia(whole->inertia, robot);
}

void write_urdf_piece(const std::vector<UrdfLink>& links, const std::string& name, MappingWriter& piece,
                      MappingWriter& robot) {
    std::vector<BodySolid> hull;
    for (const UrdfLink& link : links) {
        write_looks(link, name, Pose(), robot);
        for (const UrdfSolid& solid : link.collisions) {
            hull.push_back({&link, solid.envelope(link.pose), &solid});
        }
    }
    write_hull(hull, piece);
    const std::optional<Inertial> whole = write_mass(links, piece);
    if (!whole) return;
    // A point mass is a small ball. A large part with no inertia to speak of would spin without bound.
    const double least_gyration = std::max(1e-3, hull.empty() ? 0 : 0.02 * bounds_of(links).diagonal().norm());  // m
    const double shortfall =
        whole->mass * least_gyration * least_gyration - principal_moments(whole->inertia).minCoeff();
    write_inertia(whole->inertia + std::max(shortfall, 0.0) * Mat3::Identity(), piece);
}

}  // namespace simrob::host
