// What moves an episode's people, places, smart objects and events. It is all of this folder that others see.
#pragma once

#include <memory>
#include <span>

#include "core/model/parallel.hpp"
#include "core/model/snapshot.hpp"
#include "core/people/intervention.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

struct PeopleState;
/// Held like this, so that Detour's headers stay in this folder.
using PeopleSlot = Polymorphic<PeopleState>;

class PeopleSystem : public Pedestrians {
public:
    /// Call after each physics step and before the sensors sample, and once at time 0.
    virtual void advance_to(double time) = 0;
    /// What a robot's controller says that it is doing, for conditions.
    virtual void hear(std::size_t robot, const std::string& state) = 0;
    /// Throws InputError, and changes nothing, if it cannot be done.
    virtual void intervene(const Intervention& intervention) = 0;
    /// Call on a system that was made after WorldState::follow_model.
    virtual void follow_model() = 0;

    /// What people remember and feel, as PopulationState::minds.
    virtual std::vector<Awareness> minds() const = 0;
    /// An evacuation has left nobody in the world.
    virtual bool is_deserted() const = 0;

    /// Of every move so far.
    virtual std::uint64_t hash() const = 0;
};

/// Null without people. It is `earlier`'s, if that has the same. Throws InputError if the world is too large.
std::shared_ptr<const Navmesh> navmesh_for(const Model& model, const Model* earlier);

/// The scenario has a script. An empty `state` is started, with the robots standing at their starts; that throws
/// InputError if someone cannot stand or go where the scenario says. Make it anew whenever either state has been
/// replaced.
std::unique_ptr<PeopleSystem> make_people_system(PeopleSlot& state, WorldState& world_state, ThreadGroup& threads);

}  // namespace simrob::host
