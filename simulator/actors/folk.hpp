// All of a world's people, body and mind, on the surface that they walk on.
#pragma once

#include "actors/mind.hpp"

namespace simrob {

class Folk {
public:
    /// The arena's scenario has people. All must outlive it.
    Folk(const Arena& arena, const Situation& situation, Gates& gates, SmartObjects& smart_objects);
    Folk(const Folk&) = delete;
    Folk& operator=(const Folk&) = delete;
    ~Folk() = default;

    Crowd& crowd() { return crowd_; }
    const Crowd& crowd() const { return crowd_; }
    Mind& mind(std::size_t person) { return minds_[person]; }

    /// Lets those think who have cause to, and decides everyone's next move.
    void step(double time);
    void wake_all();
    /// Gives the role to whoever is free and can be at the beacon soonest.
    void call(const Beacon& beacon);
    /// The scenery has changed. The surface is built anew before anyone next moves.
    void note_new_scenery() { is_surface_stale_ = true; }

    void describe(std::vector<PersonState>& people, double time) const;

private:
    std::vector<Spot> settle_in(Gates& gates);
    void renew_surface();

    const Arena& arena_;
    Walkable surface_;
    bool is_surface_stale_ = false;
    Crowd crowd_;
    Wayfinder wayfinder_;
    QueueLines queue_lines_;
    std::vector<Mind> minds_;
    std::vector<double> wake_times_;
    Milieu milieu_;
};

}  // namespace simrob
