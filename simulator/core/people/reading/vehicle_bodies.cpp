#include "core/people/reading/vehicle_bodies.hpp"

#include "core/people/reading/fittings.hpp"
#include "core/people/transport/bus_layout.hpp"

namespace simrob::host {
namespace {

/// Its windows have no panes, so that its passengers show. Heights are from the road.
Object bus_body(const Vec3& size, std::size_t capacity, const Colour& paint) {
    constexpr double clearance = 0.25;  // m
    constexpr Colour dark{0.1F, 0.1F, 0.12F};
    const double middle = (size.z() + clearance) / 2;
    const double sill = 0.42 * size.z();
    const double eaves = 0.86 * size.z();
    Object bus{.geom = box_at({{0, 0, middle}}, {size.x(), size.y(), size.z() - clearance}, paint)};
    std::vector<Geom>& looks = bus.looks.emplace();
    const auto add = [&](const Vec2& at, const Vec2& plan, double bottom, double top, const Colour& colour) {
        looks.push_back(
            box_at({{at.x(), at.y(), (bottom + top) / 2 - middle}}, {plan.x(), plan.y(), top - bottom}, colour));
    };
    constexpr double panel = 0.08;  // m
    add({0, 0}, size.head<2>() * 0.99, clearance, clearance + 0.1, dark);
    add({0, 0}, size.head<2>(), eaves, size.z(), {0.92F, 0.92F, 0.9F});
    for (const double side : {-1, 1}) {
        const Vec2 edge = side * (size.head<2>().array() - panel) / 2;
        add({0, edge.y()}, {size.x(), panel}, clearance, sill, paint);
        add({edge.x(), 0}, {panel, size.y() - 2 * panel}, clearance, sill, paint);
        for (int pillar = -3; pillar <= 3; ++pillar) {
            add({pillar * (size.x() - 0.16) / 6, edge.y()}, {0.16, panel}, sill, eaves, dark);
        }
        add({size.x() / 2, side * 0.36 * size.y()}, {0.04, 0.35}, 0.65, 0.85, {1, 0.95F, 0.75F});
        add({-size.x() / 2, side * 0.36 * size.y()}, {0.04, 0.3}, 0.75, 0.9, {0.7F, 0.06F, 0.08F});
        for (const double axle : {-0.28, 0.24}) {
            looks.push_back(
                {.pose = {{axle * size.x(), side * (size.y() / 2 - 0.13), 0.48 - middle}, rotation_from(0, 0, pi / 2)},
                 .shape = Shape::cylinder(0.48, 0.3),
                 .colour = dark});
        }
    }
    const CabinLayout layout = bus_layout(size, capacity);
    for (const Vec3& feet : std::span(layout.spaces).first(layout.seats)) {
        constexpr Colour cloth{0.2F, 0.32F, 0.55F};
        add({feet.x() - seat_setback, feet.y()}, {0.4, 0.46}, feet.z(), feet.z() + seat_height, cloth);
        add({feet.x() - seat_setback - 0.17, feet.y()}, {0.07, 0.48}, feet.z(), feet.z() + 1, cloth);
    }
    return bus;
}

}  // namespace

Object read_vehicle_body(Fields& fields, std::size_t passengers, const MeshLoader& load_mesh, RandomStream& chance) {
    constexpr std::array makes{"hatchback.3ds", "saloon.3ds", "hatchback.3ds", "saloon.3ds", "van.3ds"};
    constexpr auto paints = std::to_array<Colour>({{0.75F, 0.12F, 0.12F},
                                                   {0.16F, 0.36F, 0.72F},
                                                   {0.92F, 0.92F, 0.9F},
                                                   {0.66F, 0.68F, 0.7F},
                                                   {0.1F, 0.5F, 0.5F},
                                                   {0.9F, 0.7F, 0.16F}});
    const Value* mesh = fields.optional("mesh");
    const std::optional<Colour> colour = read_colour(fields);
    std::optional<Vec3> size;
    if (const Value* given = fields.optional("size"))
        size = Vec3(read_numbers(*given, 3, rule::length.between(0.5, 25), "[length, width, height]").data());
    Object body;
    if (passengers > 0 && mesh == nullptr) {
        body = bus_body(size.value_or(Vec3(10, 2.4, 3)), passengers, colour.value_or(paints.front()));
    } else {
        Geom& geom = body.geom;
        geom.mesh = load_mesh(mesh != nullptr ? *mesh : Value::scalar(makes.at(chance() % makes.size()), {}));
        geom.colour = colour || mesh != nullptr ? colour : paints.at(chance() % paints.size());
        if (size) geom.mesh_scale = size->cwiseQuotient(2 * geom.envelope().shape.half_size);
        const Bounds box = geom.bounds();
        if (mesh != nullptr && (box.sizes().x() < 0.5 || box.sizes().maxCoeff() > 25))
            mesh->fail("this mesh is not the size of a vehicle; give its `size`, as in [4.2, 1.8, 1.5]");
        geom.pose.position = -Vec3(box.center().x(), box.center().y(), box.min().z());
    }
    body.is_driven = true;
    return body;
}

}  // namespace simrob::host
