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
        prop.friction = object.surface.friction;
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

void Arena::note_touch(Vehicle& robot, const Contact& contact, double time) {
    robot.note_touch(contact, time);
    if (is_robot(contact.other)) {
        vehicle(contact.other).note_touch({contact.point, -contact.normal, contact.depth, robot.id}, time);
    }
}

double Arena::friction_at(const Contact& contact) const {
    if (is_robot(contact.other)) return vehicles[contact.other - scenery.ground_id() - 1].friction;
    return scenery.surface(contact.other, contact.part).friction;
}

std::string Arena::name_of(EntityId id) const {
    if (is_robot(id)) return fmt::format("robot '{}'", scenario.robots[id - scenery.ground_id() - 1].name);
    return id == scenery.ground_id() ? "the ground" : fmt::format("'{}'", scenario.world.objects[id].name);
}

}  // namespace simrob
