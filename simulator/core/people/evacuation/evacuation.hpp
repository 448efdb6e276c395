// Keeps the account of an evacuation: who has to leave and when, who is out by which exit, and who has fallen.
#pragma once

#include "core/people/crowd.hpp"
#include "core/people/evacuation/hazards.hpp"

namespace simrob::host {

struct EvacuationRun {
    struct Evacuee {
        bool is_involved = false;
        double moves_at = infinity;
        double exposure = 0;           ///< seconds in a hazard
        PlaceId bound_for = no_place;  ///< an exit
        bool is_out = false;
    };

    EvacuationState report;
    double alarm = infinity;
    bool has_sounded = false;
    std::vector<Evacuee> people;
    std::vector<std::uint32_t> inside;
    /// For each exit, how far away those are who make for it, in order.
    std::vector<std::vector<double>> queues;
};

class Evacuation {
public:
    /// It starts `state`, if that has not been. All must outlive it.
    Evacuation(EvacuationRun& state, const Scenario& scenario, const EvacuationScript& script, Crowd& crowd,
               Walkable& surface, const Hazards& hazards);

    const EvacuationScript& script() const { return script_; }
    const EvacuationState& report() const { return state_.report; }
    EvacuationRun::Evacuee& operator[](std::size_t person) { return state_.people[person]; }
    /// Everyone is gone or has fallen.
    bool has_emptied_the_world() const;

    void sound_alarm(double time) { state_.alarm = std::min(state_.alarm, time); }
    /// They set out then at the latest, if they have to leave at all.
    void alert(std::size_t person, double time);
    /// Returns those for whom something has changed.
    std::span<const std::uint32_t> advance(double time);

    /// How long it would take those who are nearer to an exit to get through it. Seconds.
    double queue_time(PlaceId exit, const Vec3& feet) const;

private:
    /// Whoever is inside has to leave, also if they came in after it began.
    void enrol(double time);
    void hear_alarm(std::uint32_t person, double time);
    /// Returns whether they are no longer inside.
    bool leaves(std::uint32_t person, double time);
    void expose(std::uint32_t person, double time);
    void line_up();
    double distance_to(PlaceId exit, const Vec3& feet) const;
    EvacuationState::Exit* exit_under(std::size_t person);

    EvacuationRun& state_;
    const Scenario& scenario_;
    const EvacuationScript& script_;
    std::span<const Place> places_;
    Crowd& crowd_;
    Walkable& surface_;
    const Hazards& hazards_;
    std::vector<std::uint32_t> changed_;
};

}  // namespace simrob::host
