#include "core/physics/placement.hpp"

#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <utility>

#include "core/geometry/rigid_mesh.hpp"
#include "core/model/letter_case.hpp"
#include "core/physics/collider.hpp"

namespace simrob::host {
namespace {

/// The lowest surface above a point that has `headroom` over it.
std::optional<double> surface_above(const StaticGeometry& geometry, Vec3 from, double headroom) {
    std::optional<double> surface;
    while (true) {
        const double rise = geometry.cast(from, Vec3::UnitZ(), surface ? headroom : rule::length.most);
        if (rise == infinity) return surface;
        surface = from.z() + rise;
        from.z() = *surface + 0.01;
    }
}

/// A mesh has no inside, and a room may be modelled as a plain box. So this counts only a closed one whose walls all
/// face away, and that leaves no room to drive.
std::optional<EntityId> enclosing_mesh(const WorldState& world_state, const Vec3& centre, double robot_size) {
    const auto trace = [&](const Vec3& direction) {
        Hit first = world_state.geometry().trace(centre, direction, rule::length.most);
        for (const MovingBody& object : world_state.objects) {
            if ((object.centre_of_mass() - centre).norm() > object.radius) continue;
            const OwnedShape shape = object.hull.front().placed(object.pose, object.id);
            if (shape.mesh == nullptr) continue;
            const Hit hit = shape.mesh->trace(shape, centre, direction, rule::length.most, Ray::solid);
            if (hit.distance < first.distance) first = hit;
        }
        return first;
    };
    constexpr int directions = 8;
    double nearest = infinity;
    const Hit hit = trace(Vec3::UnitZ());
    if (hit.normal.z() <= 0) return std::nullopt;
    const EntityId owner = hit.owner;
    for (int i = 0; i < directions; ++i) {
        const Vec3 along = rotation_from(pi * i / directions).col(0);
        double span = 0;
        for (const Vec3& direction : {along, Vec3(-along)}) {
            const Hit side = trace(direction);
            if (side.owner != owner || side.normal.dot(direction) <= 0) return std::nullopt;
            span += side.distance;
        }
        nearest = std::min(nearest, span);
    }
    return nearest < 3 * robot_size ? std::optional(owner) : std::nullopt;
}

struct Support {
    Vec2 position;  ///< in the robot's frame
    double radius;
};

std::vector<Support> supports_of(const Vehicle& vehicle) {
    std::vector<Support> supports;
    supports.reserve(vehicle.chassis.struts.size());
    for (const Strut& strut : vehicle.chassis.struts) {
        supports.push_back({strut.wheel.position, strut.wheel.radius});
    }
    for (const Limb& limb : vehicle.limbs) {
        if (limb.is_foot && vehicle.wheels.empty()) supports.push_back({limb.on_body.position.head<2>(), 0.01});
    }
    return supports;
}

/// What a robot can stand on: the static geometry, and any movable object that is under all of its wheels or feet.
class Floors {
public:
    /// It looks down from the height `top`.
    Floors(const WorldState& world_state, const Vehicle& vehicle, double top) : geometry_(world_state.geometry()) {
        const std::vector<Support> supports = supports_of(vehicle);
        for (const MovingBody& object : world_state.objects) {
            const OwnedShape shape = object.hull.front().placed(object.pose, object.id);
            const auto is_over_it = [&](const Support& support) {
                const Vec3 foot = vehicle.pose.to_parent({support.position.x(), support.position.y(), 0});
                return drop_to(shape, {foot.x(), foot.y(), top}) < infinity;
            };
            if (!supports.empty() && std::ranges::all_of(supports, is_over_it)) carriers_.push_back(shape);
        }
    }

    std::optional<double> below(const Vec3& from, double deepest) const {
        double drop = geometry_.cast(from, -Vec3::UnitZ(), deepest);
        for (const OwnedShape& shape : carriers_) {
            drop = std::min(drop, drop_to(shape, from));
        }
        return drop <= deepest ? std::optional(from.z() - drop) : std::nullopt;
    }

private:
    static double drop_to(const OwnedShape& shape, const Vec3& from) {
        const Vec3 down = -Vec3::UnitZ();
        if (shape.mesh != nullptr) return shape.mesh->trace(shape, from, down, rule::length.most, Ray::solid).distance;
        const double drop = ray_distance(shape.solid, from, down);
        return drop > 0 ? drop : infinity;  // from inside, it is no floor
    }

    const StaticGeometry& geometry_;
    std::vector<OwnedShape> carriers_;
};

/// Fits the plane z = a + b x + c y, in the frame of a robot that stands level, to the ground under its wheels or feet.
Footing tilt_to_ground(Vehicle& vehicle, const Floors& floors) {
    const std::vector<Support> supports = supports_of(vehicle);
    const double level = vehicle.pose.position.z();
    Mat3 spread = Mat3::Zero();
    Vec3 moments = Vec3::Zero();
    bool is_level = true;
    for (const auto& [position, radius] : supports) {
        const Vec3 terms(1, position.x(), position.y());
        const double reach = radius + 0.7 * position.norm();  // slopes of up to 35 deg
        const Vec3 above = vehicle.pose.to_parent({terms[1], terms[2], std::min(reach, vehicle.extent.max().z())});
        const double height = floors.below(above, 2 * reach).value_or(level) - level;
        spread += terms * terms.transpose();
        moments += terms * height;
        is_level = is_level && std::abs(height) < 1e-6;
    }
    if (is_level || supports.size() < 3) return Footing::level;
    const Vec3 plane = spread.ldlt().solve(moments);
    const Vec3 forward = Vec3(1, 0, plane[1]).normalized();
    const Vec3 up = Vec3(-plane[1], -plane[2], 1).normalized();
    Mat3 tilt;
    tilt << forward, up.cross(forward), up;
    vehicle.pose = vehicle.pose * Pose{{0, 0, plane[0]}, tilt};
    return Footing::uneven;
}

/// Raises or lowers a robot without wheels, on ground at about `level`, until some part just touches.
void stand_without_wheels(Vehicle& vehicle, double level, const Floors& floors) {
    std::vector<OwnedShape> shapes;
    vehicle.append_shapes(shapes);
    if (shapes.empty()) return;
    const double reach = vehicle.extent.max().z() / 2;
    double lift = -infinity;
    for (const OwnedShape& shape : shapes) {
        const Bounds bounds = shape.solid.bounds();
        const Vec3 above(bounds.center().x(), bounds.center().y(), level + reach);
        lift = std::max(lift, floors.below(above, 2 * reach).value_or(level) - bounds.min().z());
    }
    vehicle.pose.position.z() += lift;
}

constexpr double overlap_tolerance = 2e-3;  // m

/// Contacts pass over a closed mesh's face once a part's middle is behind it. Here its faces count from both sides.
std::optional<EntityId> mesh_through_hull(const WorldState& world_state, const Vehicle& vehicle) {
    ContactFinder finder;
    std::vector<Facet> facets;
    std::vector<Contact> contacts;
    for (const MovingBody& object : world_state.objects) {
        const OwnedShape shape = object.hull.front().placed(object.pose, object.id);
        const double apart = (object.centre_of_mass() - vehicle.centre_of_mass()).norm();
        if (shape.mesh == nullptr || apart > object.radius + vehicle.radius) continue;
        facets.clear();
        shape.mesh->collect(shape, vehicle.centre_of_mass(), vehicle.radius, facets);
        for (const auto& part : vehicle.hull) {
            finder.begin(part.placed(vehicle.pose, vehicle.id));
            std::ranges::for_each(facets, [&](const Facet& facet) { finder.add(facet, {}); });
            finder.finish(contacts);
        }
        if (std::ranges::any_of(contacts, [](const Contact& one) { return one.depth > overlap_tolerance; }))
            return object.id;
    }
    return std::nullopt;
}

/// The collider is looking at the robot.
std::optional<EntityId> deeply_touched(const Vehicle& vehicle, Collider& collider) {
    for (const Contact& contact : collider.hull_contacts()) {
        if (contact.depth > overlap_tolerance && !vehicle.is_fixed()) return contact.other;
    }
    for (std::uint32_t part = 1; part <= vehicle.limbs.size(); ++part) {
        for (const Contact& contact : collider.limb_contacts(part)) {
            const bool stands = vehicle.limbs[part - 1].is_foot && !is_too_steep_for_feet(contact);
            if (contact.depth > overlap_tolerance && !stands) return contact.other;
        }
    }
    for (std::size_t wheel = 0; wheel < vehicle.wheels.size(); ++wheel) {
        for (const Contact& contact : collider.tyre_contacts(vehicle.tyre(wheel), 0)) {
            if (contact.depth > overlap_tolerance && is_obstacle(vehicle, contact)) return contact.other;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<EntityId> find_intruder(WorldState& world_state, Collider& collider, std::size_t body) {
    const Vehicle& vehicle = world_state.vehicle(world_state.body(body).id);
    collider.look_at(body);
    if (const std::optional<EntityId> touched = deeply_touched(vehicle, collider)) return touched;
    if (vehicle.hull.empty() || vehicle.is_fixed()) return std::nullopt;
    if (const std::optional<EntityId> mesh = mesh_through_hull(world_state, vehicle)) return mesh;

    // Wholly inside a box or under the ground, it touches no face.
    const Vec3 centre = vehicle.pose.to_parent(vehicle.hull.front().pose.position);
    if (world_state.scenario().world.ground && centre.z() < 0) return world_state.geometry().ground_id();
    const std::vector<Object>& objects = world_state.scenario().world.objects;
    for (EntityId id = 0; id < objects.size(); ++id) {
        if (objects[id].contains(centre)) return id;
    }
    return enclosing_mesh(world_state, centre, vehicle.extent.sizes().head<2>().norm());
}

Footing stand_on_floor(Vehicle& vehicle, bool height_given, bool has_dynamics, const WorldState& world_state) {
    if (vehicle.is_fixed() && height_given) return Footing::none;

    // Look down from where the top of the body would be: anything lower is not an overhang that it could stand under.
    const double radius = vehicle.chassis.drive->spec.wheel_radius;
    const double headroom = vehicle.extent.max().z();
    const double deepest = height_given && has_dynamics ? headroom + radius : rule::length.most;
    const Vec3 origin = vehicle.pose.position;
    const Vec3 top = origin + headroom * Vec3::UnitZ();
    const Floors floors(world_state, vehicle, top.z());
    std::optional<double> found = floors.below(top, deepest);
    if (!found && !height_given) found = surface_above(world_state.geometry(), top, headroom);
    if (!found) return Footing::none;
    const double level = *found;
    const double yaw = vehicle.pose.yaw();
    vehicle.pose = {{origin.x(), origin.y(), level}, rotation_from(yaw)};
    if (!has_dynamics || vehicle.is_fixed()) return Footing::level;
    const Footing footing = tilt_to_ground(vehicle, floors);
    if (!vehicle.wheels.empty()) return footing;
    stand_without_wheels(vehicle, level, floors);
    return Footing::level;  // it has no springs to settle
}

void carry_to(WorldState& world_state, std::size_t robot, const Pose& pose) {
    Vehicle& vehicle = world_state.vehicles[robot];
    const Pose before = std::exchange(vehicle.pose, pose);
    const bool has_dynamics = lower_case(world_state.scenario().engine.text) != "kinematic";
    const bool hangs = stand_on_floor(vehicle, false, has_dynamics, world_state) == Footing::none && has_dynamics;
    Neighbours neighbours(world_state);
    neighbours.find();
    Collider collider(world_state, neighbours, Collider::Pairs::to_both);
    const std::optional<EntityId> intruder = find_intruder(world_state, collider, world_state.objects.size() + robot);
    if (intruder || hangs) {
        vehicle.pose = before;
        throw InputError(
            {}, fmt::format("{} cannot stand there: {}", world_state.name_of(vehicle.id),
                            intruder ? world_state.name_of(*intruder) + " is in the way" : "there is no floor"));
    }
    vehicle.halt();
}

void check_room(WorldState& world_state) {
    Neighbours neighbours(world_state);
    neighbours.find();
    Collider collider(world_state, neighbours, Collider::Pairs::to_both);
    for (std::size_t robot = 0; robot < world_state.vehicles.size(); ++robot) {
        const std::optional<EntityId> intruder =
            find_intruder(world_state, collider, world_state.objects.size() + robot);
        if (!intruder) continue;
        const Vehicle& vehicle = world_state.vehicles[robot];
        const bool drags = !vehicle.wheels.empty() &&
                           std::ranges::any_of(vehicle.hull, [](auto& part) { return part.bounds().min().z() < 0; });
        throw NoRoomError(
            world_state.scenario().robots[robot].location,
            fmt::format("{} starts inside {}", world_state.name_of(vehicle.id), world_state.name_of(*intruder)),
            drags                ? "its body reaches below its wheels, so raise the body's `at` (its centre)"
            : vehicle.is_fixed() ? "it is `fixed`, so move its `at` or those of its links"
                                 : "move its `at`, write `at: free`, or give a height to start on top: [x, y, z]");
    }
}

}  // namespace simrob::host
