#include "core/physics/world_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

/// But for the rounding of numbers that have been written down.
bool is_same_place(const Pose& one, const Pose& other) {
    return (one.position - other.position).norm() + (one.rotation - other.rotation).norm() < 1e-5;
}

MassProperties mass_of(const HullPart& part, double mass) {
    if (mass == 0) return {infinity};
    if (!part.mesh || part.mesh->facets().empty()) return combine_masses({{{part.shape, part.pose}, mass}});
    MassProperties of_mesh = simrob::host::mass_of(*part.mesh, mass);
    of_mesh.centre += part.pose.position;
    return of_mesh;
}

}  // namespace

WorldState::WorldState(std::shared_ptr<const Model> shared) : model(std::move(shared)) {
    add_objects();
    EntityId id = geometry().ground_id();
    vehicles.reserve(scenario().robots.size());
    for (const RobotEntry& entry : scenario().robots) {
        vehicles.emplace_back(++id, entry, *model);
    }
}

void WorldState::add_objects() {
    for (EntityId id = 0; id < geometry().ground_id(); ++id) {
        const Object& object = scenario().world.objects[id];
        if (!object.moves()) continue;
        MovingBody& moving_object = objects.emplace_back();
        moving_object.id = id;
        moving_object.pose = object.geom.pose;
        moving_object.hull = {{object.geom.envelope(), model->mesh_of(object)}};
        moving_object.extent = moving_object.hull.front().bounds();
        moving_object.friction = object.surface.friction;
        moving_object.mass = mass_of(moving_object.hull.front(), object.mass);
        moving_object.measure();
        if (object.is_driven) moving_object.glide = Glide{moving_object.pose.position, moving_object.pose.position};
    }
}

void WorldState::wake() {
    pushed_people.clear();
    for (std::size_t index = 0; index < body_count(); ++index) {
        body(index).rest = {};
    }
    for (Vehicle& vehicle : vehicles) {
        vehicle.unwrapped_yaw = vehicle.pose.yaw();
        for (WheelState& wheel : vehicle.wheels) {
            wheel.traction_used = 0;
            wheel.strain.setZero();
        }
    }
}

void WorldState::follow_model(std::shared_ptr<const Model> edited, double time) {
    const std::shared_ptr<const Model> old_model = std::exchange(model, std::move(edited));
    const std::vector<Object>& earlier = old_model->scenario.world.objects;
    const std::vector<Object>& now = scenario().world.objects;
    std::vector<std::optional<EntityId>> new_ids;
    for (const Object& old : earlier) {
        const auto same = std::ranges::find(now, old.name, &Object::name);
        new_ids.push_back(same != now.end() ? std::optional<EntityId>(same - now.begin()) : std::nullopt);
    }
    for (EntityId id = geometry().ground_id(); id < person_id(scenario().world.population.people.size()); ++id) {
        new_ids.emplace_back(id);
    }
    for (Vehicle& robot : vehicles) {
        robot.renumber(new_ids);
    }

    const std::vector<MovingBody> old_objects = std::exchange(objects, {});
    add_objects();
    for (MovingBody& moving_object : objects) {
        const Object& object = object_of(moving_object);
        const auto old = std::ranges::find_if(
            old_objects, [&](const MovingBody& one) { return new_ids[one.id] == moving_object.id; });
        if (object.path) {
            // A path that was only moved, or given another speed, keeps its object's progress.
            const std::optional<CyclicPath> before = old != old_objects.end() ? earlier[old->id].path : std::nullopt;
            const bool goes_on = before && std::abs(before->length() - object.path->length()) < 1e-4;
            moving_object.path_began =
                goes_on ? time - (time - old->path_began) * before->speed / object.path->speed : time;
            moving_object.pose.position = object.path->position_at(time - moving_object.path_began);
        } else if (old != old_objects.end() && is_same_place(earlier[old->id].geom.pose, object.geom.pose)) {
            moving_object.pose = old->pose;
            moving_object.motion = old->motion;
            if (moving_object.glide && old->glide) moving_object.glide = old->glide;
        }
    }
    ++revision;
}

std::optional<Vec3> WorldState::guided_position(const MovingBody& moving_object, double time) const {
    if (const auto& path = object_of(moving_object).path) return path->position_at(time - moving_object.path_began);
    return moving_object.glide ? std::optional(moving_object.glide->position_at(time)) : std::nullopt;
}

void WorldState::note_touch(Vehicle& robot, const Contact& contact, double time, std::uint32_t part) {
    robot.note_touch(contact, time, part);
    if (!is_robot(contact.other)) return;
    vehicle(contact.other)
        .note_touch({contact.point, -contact.normal, contact.depth, robot.id, part}, time, contact.part);
}

const Pose& WorldState::pose_of_object(EntityId id) const {
    const Object& object = scenario().world.objects[id];
    return object.moves() ? std::ranges::lower_bound(objects, id, {}, &MovingBody::id)->pose : object.geom.pose;
}

Snapshot WorldState::poses_at(double time) const {
    Snapshot snapshot{time};
    snapshot.objects.reserve(scenario().world.objects.size());
    for (const Object& object : scenario().world.objects) {
        snapshot.objects.push_back(object.geom.pose);
    }
    for (const MovingBody& moving_object : objects) {
        snapshot.objects[moving_object.id] = moving_object.pose;
    }
    for (const Vehicle& one : vehicles) {
        std::vector<Pose>& links = snapshot.robots.emplace_back().links;
        links.resize(one.first_limb_link() + one.limbs.size());
        for (std::size_t link = 0; link < links.size(); ++link) {
            links[link] = one.link_pose(link);
        }
    }
    return snapshot;
}

double WorldState::friction_at(const Contact& contact) const {
    if (is_robot(contact.other)) return vehicle(contact.other).friction;
    if (contact.other >= person_id(0)) return hull_friction;
    return geometry().surface(contact.other, contact.part).friction;
}

std::string WorldState::name_of(EntityId id) const {
    if (id >= person_id(0))
        return fmt::format("person '{}'", scenario().world.population.people[id - person_id(0)].name);
    if (is_robot(id)) return fmt::format("robot '{}'", scenario().robots[id - geometry().ground_id() - 1].name);
    return id == geometry().ground_id() ? "the ground" : fmt::format("'{}'", scenario().world.objects[id].name);
}

}  // namespace simrob::host
