// The true state of the world, which an engine advances and sensors observe.
#pragma once

#include <string>
#include <vector>

#include "model/scenario.hpp"
#include "physics/pedestrians.hpp"
#include "physics/vehicle.hpp"

namespace simrob {

/// Holds pointers into the scenario, which must outlive it.
struct Arena {
    explicit Arena(const Scenario& source);
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() = default;

    const Scenario& scenario;
    Scenery scenery;
    std::vector<Mover> props;  ///< the objects that move
    std::vector<Vehicle> vehicles;
    std::vector<Mover*> movers;     ///< props, then vehicles
    Pedestrians* people = nullptr;  ///< if there are any
    std::size_t revision = 0;       ///< counts the calls of `follow_world`

    /// Call when the scenario's objects have changed from `earlier`. Props that were not touched stay as they are.
    /// All ids, and all pointers to objects and props, are void afterwards.
    void follow_world(const std::vector<Object>& earlier, double time);

    const Object& object_of(const Mover& prop) const { return scenario.world.objects[prop.id]; }
    /// Where a prop that follows a path or a smart object has to be.
    std::optional<Vec3> guided_position(const Mover& prop, double time) const;

    /// Gives such a prop the velocity that takes it there in `duration`.
    void aim_guided(Mover& prop, double time, double duration) const {
        prop.motion = {(*guided_position(prop, time + duration) - prop.pose.position) / duration};
    }

    EntityId person_id(std::size_t person) const {
        return static_cast<EntityId>(scenery.ground_id() + 1 + vehicles.size() + person);
    }
    bool is_robot(EntityId id) const { return id > scenery.ground_id() && id < person_id(0); }
    Vehicle& vehicle(EntityId id) { return vehicles[id - scenery.ground_id() - 1]; }
    const Vehicle& vehicle(EntityId id) const { return vehicles[id - scenery.ground_id() - 1]; }

    /// Counts the contact for the robot, and for the other too if that is one.
    void note_touch(Vehicle& robot, const Contact& contact, double time, std::uint32_t part = 0);

    /// Of what is touched.
    double friction_at(const Contact& contact) const;
    /// For messages: "the ground", "'wall'", "robot 'baja'".
    std::string name_of(EntityId id) const;

private:
    void add_props();
    void list_movers();
};

}  // namespace simrob
