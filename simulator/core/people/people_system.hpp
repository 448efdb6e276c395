// The living part of an episode: people, places, smart objects and events. It is all of this folder that others see.
#pragma once

#include <memory>
#include <span>

#include "core/model/snapshot.hpp"
#include "core/people/intervention.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

class PeopleSystem : public Pedestrians {
public:
    /// Call after each physics step and before the sensors sample, and once at time 0.
    virtual void advance_to(double time) = 0;
    /// What a robot's controller says that it is doing, for conditions.
    virtual void hear(std::size_t robot, const std::string& state) = 0;
    /// Throws InputError, and changes nothing, if it cannot be done.
    virtual void intervene(const Intervention& intervention) = 0;
    /// Call after WorldState::follow_world.
    virtual void follow_world() = 0;

    virtual PopulationState state() const = 0;
    /// Of every move so far.
    virtual std::uint64_t hash() const = 0;
};

/// The world's scenario has a script, and its robots stand at their starts. Both must outlive the result.
/// Throws InputError if someone cannot stand or go where the scenario says.
std::unique_ptr<PeopleSystem> make_people_system(WorldState& world_state, std::span<const RobotModel> robots);

}  // namespace simrob::host
