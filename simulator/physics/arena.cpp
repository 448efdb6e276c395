#include "physics/arena.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "geometry/rigid_mesh.hpp"

namespace simrob {
namespace {

/// But for the rounding of numbers that have been written down.
bool is_same_place(const Pose& one, const Pose& other) {
    return (one.position - other.position).norm() + (one.rotation - other.rotation).norm() < 1e-5;
}

MassProperties mass_of(const HullPart& part, double mass) {
    if (mass == 0) return {infinity};
    if (!part.mesh || part.mesh->facets().empty()) return combine_masses({{{part.shape, part.pose}, mass}});
    MassProperties of_mesh = simrob::mass_of(*part.mesh, mass);
    of_mesh.centre += part.pose.position;
    return of_mesh;
}

}  // namespace

Arena::Arena(const Scenario& source) : scenario(source), scenery(source.world, source.instruction_set) {
    add_props();
    EntityId id = scenery.ground_id();
    RigidMeshCache meshes(scenario.instruction_set);
    for (const RobotEntry& entry : scenario.robots) {
        vehicles.emplace_back(++id, entry, scenario.seed, scenario.noise, meshes);
    }
    list_movers();
}

void Arena::add_props() {
    RigidMeshCache meshes(scenario.instruction_set);
    for (EntityId id = 0; id < scenery.ground_id(); ++id) {
        const Object& object = scenario.world.objects[id];
        if (!object.moves()) continue;
        Mover& prop = props.emplace_back();
        prop.id = id;
        prop.pose = object.figure.pose;
        std::vector<bool> glass_parts(object.part_surfaces.size());
        std::transform(object.part_surfaces.begin(), object.part_surfaces.end(), glass_parts.begin(),
                       std::mem_fn(&Surface::glass));
        prop.hull = {{object.figure.envelope(), meshes.get(object.figure, glass_parts)}};
        prop.extent = prop.hull.front().bounds();
        prop.friction = object.surface.friction;
        prop.mass = mass_of(prop.hull.front(), object.mass);
        prop.measure();
        if (object.is_driven) prop.glide = Glide{prop.pose.position, prop.pose.position};
    }
}

void Arena::list_movers() {
    movers.clear();
    for (Mover& prop : props) {
        movers.push_back(&prop);
    }
    for (Vehicle& robot : vehicles) {
        movers.push_back(&robot);
    }
}

void Arena::follow_world(const std::vector<Object>& earlier, double time) {
    const std::vector<Object>& objects = scenario.world.objects;
    std::vector<std::optional<EntityId>> new_ids;
    for (const Object& old : earlier) {
        const auto same = std::ranges::find(objects, old.name, &Object::name);
        new_ids.push_back(same != objects.end() ? std::optional<EntityId>(same - objects.begin()) : std::nullopt);
    }
    scenery = Scenery(scenario.world, scenario.instruction_set);
    for (EntityId id = scenery.ground_id(); id < person_id(scenario.world.population.people.size()); ++id) {
        new_ids.emplace_back(id);
    }
    for (Vehicle& robot : vehicles) {
        robot.renumber(new_ids);
    }

    const std::vector<Mover> old_props = std::exchange(props, {});
    add_props();
    for (Mover& prop : props) {
        const Object& object = object_of(prop);
        const auto old = std::ranges::find_if(old_props, [&](const Mover& one) { return new_ids[one.id] == prop.id; });
        if (object.path) {
            // A path that was only moved, or given another speed, keeps its object's progress.
            const std::optional<CyclicPath> before = old != old_props.end() ? earlier[old->id].path : std::nullopt;
            const bool goes_on = before && std::abs(before->length() - object.path->length()) < 1e-4;
            prop.path_began = goes_on ? time - (time - old->path_began) * before->speed / object.path->speed : time;
            prop.pose.position = object.path->position_at(time - prop.path_began);
        } else if (old != old_props.end() && is_same_place(earlier[old->id].figure.pose, object.figure.pose)) {
            prop.pose = old->pose;
            prop.motion = old->motion;
        }
    }
    list_movers();
    ++revision;
}

std::optional<Vec3> Arena::guided_position(const Mover& prop, double time) const {
    if (const auto& path = object_of(prop).path) return path->position_at(time - prop.path_began);
    return prop.glide ? std::optional(prop.glide->position_at(time)) : std::nullopt;
}

void Arena::note_touch(Vehicle& robot, const Contact& contact, double time, std::uint32_t part) {
    robot.note_touch(contact, time, part);
    if (!is_robot(contact.other)) return;
    vehicle(contact.other)
        .note_touch({contact.point, -contact.normal, contact.depth, robot.id, part}, time, contact.part);
}

double Arena::friction_at(const Contact& contact) const {
    if (is_robot(contact.other)) return vehicle(contact.other).friction;
    if (contact.other >= person_id(0)) return hull_friction;
    return scenery.surface(contact.other, contact.part).friction;
}

std::string Arena::name_of(EntityId id) const {
    if (id >= person_id(0)) return fmt::format("person '{}'", scenario.world.population.people[id - person_id(0)].name);
    if (is_robot(id)) return fmt::format("robot '{}'", scenario.robots[id - scenery.ground_id() - 1].name);
    return id == scenery.ground_id() ? "the ground" : fmt::format("'{}'", scenario.world.objects[id].name);
}

}  // namespace simrob
