// All of a world's people, body and mind, on the surface that they walk on.
#pragma once

#include "core/people/mind.hpp"

namespace simrob::host {

class Agents {
public:
    /// The world's scenario has people. All must outlive it.
    Agents(const WorldState& world_state, const Situation& situation, PlaceAccess& access, SmartObjects& smart_objects);
    Agents(const Agents&) = delete;
    Agents& operator=(const Agents&) = delete;
    ~Agents() = default;

    Crowd& crowd() { return crowd_; }
    const Crowd& crowd() const { return crowd_; }
    Mind& mind(std::size_t person) { return minds_[person]; }

    /// Lets those think who have cause to, and decides everyone's next move.
    void step(double time);
    void wake_all();
    /// Gives the role to whoever is free and can be at the beacon soonest.
    void call(const Beacon& beacon);
    /// The static geometry has changed. The surface is built anew before anyone next moves.
    void note_new_geometry() { is_surface_stale_ = true; }

    void describe(std::vector<PersonState>& people, double time) const;

private:
    std::vector<Spot> settle_in(PlaceAccess& access);
    void renew_surface();

    const WorldState& world_state_;
    Walkable surface_;
    bool is_surface_stale_ = false;
    Crowd crowd_;
    PathPlanner planner_;
    QueueLines queue_lines_;
    std::vector<Mind> minds_;
    std::vector<double> wake_times_;
    AgentContext context_;
};

}  // namespace simrob::host
