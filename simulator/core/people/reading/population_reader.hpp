// The keys of a scenario that give it people, places, smart objects, events, lifts and traffic.
#pragma once

#include "core/model/scenario.hpp"
#include "core/people/reading/vehicle_bodies.hpp"

namespace simrob::host {

class Directory;

class PopulationReader {
public:
    /// Asks for its keys. Their mapping must outlive this.
    explicit PopulationReader(Fields& fields);

    /// `scenario` has its world and robots, and gets its population, its script and its camera's events.
    /// Lifts, signposts and traffic add objects to the world.
    void read_into(Scenario& scenario, const MeshLoader& load_mesh) const;

private:
    void read_names(Scenario& scenario, Directory& names) const;
    void read_fittings(Scenario& scenario, Directory& names, const MeshLoader& load_mesh, Script& script) const;
    void read_events(Population& population, const Directory& names, Script& script) const;

    const Value* clock_;
    const Value& places_;
    const Value& profiles_;
    const Value& moods_;
    const Value& people_;
    const Value& smart_objects_;
    const Value& events_;
    const Value& rules_;
    const Value& beacons_;
    const Value& signposts_;
    const Value& evacuation_;
    const Value& lifts_;
    const Value& traffic_;
    const Value& camera_;
};

}  // namespace simrob::host
