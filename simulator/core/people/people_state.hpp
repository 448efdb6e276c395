// All that changes about a world's people, places, smart objects and events. It is a value.
#pragma once

#include "core/people/agents.hpp"
#include "core/people/transport/lift.hpp"
#include "core/people/transport/traffic.hpp"

namespace simrob::host {

struct PeopleState {
    explicit PeopleState(std::shared_ptr<const Model> first);

    std::shared_ptr<const Model> first_model;  ///< the members below point into its places and script
    PlaceAccess access;
    SmartObjectsState smart_objects;
    Rules rules;
    std::vector<Obstacle> obstacles;  ///< empty if nobody has to heed them
    AgentsState agents;
    std::vector<LiftState> lifts;
    std::vector<Driver> drivers;
    bool is_navmesh_stale = false;  ///< it is built anew before anyone next moves
    Snapshot seen;                  ///< as much of the last decision's as conditions ask about
    std::uint64_t decisions = 0;
    double time = 0;
};

}  // namespace simrob::host
