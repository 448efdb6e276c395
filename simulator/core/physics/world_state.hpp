// The true state of the world, which an engine advances and sensors observe.
#pragma once

#include <string>
#include <vector>

#include "core/geometry/model.hpp"
#include "core/physics/pedestrians.hpp"
#include "core/physics/vehicle.hpp"

namespace simrob::host {

/// A value: a copy shares the model, and nothing else.
struct WorldState {
    explicit WorldState(std::shared_ptr<const Model> shared);

    std::shared_ptr<const Model> model;
    std::vector<MovingBody> objects;  ///< those that move
    std::vector<Vehicle> vehicles;
    std::map<EntityId, PushedPerson> pushed_people;  ///< in the last step
    std::size_t revision = 0;                        ///< counts the calls of `follow_model`

    const Scenario& scenario() const { return model->scenario; }
    const StaticGeometry& geometry() const { return model->geometry; }

    // The objects, and then the vehicles.
    std::size_t body_count() const { return objects.size() + vehicles.size(); }
    MovingBody& body(std::size_t index) {
        return index < objects.size() ? objects[index] : vehicles[index - objects.size()];
    }
    const MovingBody& body(std::size_t index) const {
        return index < objects.size() ? objects[index] : vehicles[index - objects.size()];
    }

    /// Goes on in a model with other objects. Those that were not touched stay as they are. All ids, and all pointers
    /// to objects, are void afterwards.
    void follow_model(std::shared_ptr<const Model> edited, double time);
    /// After something was moved by hand: nothing sleeps, and nothing is held to where it was.
    void wake();

    const Object& object_of(const MovingBody& moving_object) const {
        return scenario().world.objects[moving_object.id];
    }
    /// As it is now, whether it moves or not.
    const Pose& pose_of_object(EntityId id) const;
    /// Where a moving object that follows a path or a smart object has to be.
    std::optional<Vec3> guided_position(const MovingBody& moving_object, double time) const;

    /// Gives such a moving object the velocity that takes it there in `duration`.
    void aim_guided(MovingBody& moving_object, double time, double duration) const {
        moving_object.motion = {(*guided_position(moving_object, time + duration) - moving_object.pose.position) /
                                duration};
    }

    EntityId person_id(std::size_t person) const {
        return static_cast<EntityId>(geometry().ground_id() + 1 + vehicles.size() + person);
    }
    bool is_robot(EntityId id) const { return id > geometry().ground_id() && id < person_id(0); }
    Vehicle& vehicle(EntityId id) { return vehicles[id - geometry().ground_id() - 1]; }
    const Vehicle& vehicle(EntityId id) const { return vehicles[id - geometry().ground_id() - 1]; }

    /// Counts the contact for the robot, and for the other too if that is one.
    void note_touch(Vehicle& robot, const Contact& contact, double time, std::uint32_t part = 0);

    /// With only the poses of the objects and of the robots' links.
    Snapshot poses_at(double time) const;

    /// Of what is touched.
    double friction_at(const Contact& contact) const;
    /// For messages: "the ground", "'wall'", "robot 'baja'".
    std::string name_of(EntityId id) const;

private:
    void add_objects();
};

}  // namespace simrob::host
