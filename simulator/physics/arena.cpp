#include "physics/arena.hpp"

#include <fmt/format.h>

namespace simrob {

Arena::Arena(const Scenario& source) : scenario(source), scenery(source.world) {
    for (EntityId id = 0; id < scenery.ground_id(); ++id) {
        const Object& object = scenario.world.objects[id];
        if (!object.moves()) continue;
        Mover& prop = props.emplace_back();
        prop.id = id;
        prop.pose = object.figure.pose;
        prop.hull = {object.figure.envelope()};
        prop.extent = prop.hull.front().bounds();
        prop.friction = object.friction;
    }
    EntityId id = scenery.ground_id();
    for (const RobotEntry& entry : scenario.robots) {
        vehicles.emplace_back(++id, entry, scenario.seed, scenario.noise);
    }
    for (Mover& prop : props) {
        movers.push_back(&prop);
    }
    for (Vehicle& robot : vehicles) {
        movers.push_back(&robot);
    }
}

void Arena::note_touch(Vehicle& robot, EntityId other, double time) {
    robot.note_touch(other, time);
    if (is_robot(other)) vehicle(other).note_touch(robot.id, time);
}

double Arena::friction_of(EntityId id) const {
    if (is_robot(id)) return vehicles[id - scenery.ground_id() - 1].friction;
    return id == scenery.ground_id() ? scenario.world.ground->friction : scenario.world.objects[id].friction;
}

std::string Arena::name_of(EntityId id) const {
    if (is_robot(id)) return fmt::format("robot '{}'", scenario.robots[id - scenery.ground_id() - 1].name);
    return id == scenery.ground_id() ? "the ground" : fmt::format("'{}'", scenario.world.objects[id].name);
}

}  // namespace simrob
