// Drives the cars and buses: each keeps its distance, obeys signals, gives way, and stops for what is in its lane.
#pragma once

#include "core/people/smart_objects.hpp"
#include "core/people/transport/junctions.hpp"

namespace simrob::host {

class Traffic {
public:
    /// It starts `drivers`, if they have not been. All must outlive it. `crowd` is null without people.
    Traffic(std::vector<Driver>& drivers, WorldState& world_state, const SmartObjects& smart_objects,
            const PlaceAccess& access, const std::vector<Obstacle>& obstacles, Crowd* crowd);

    /// Decides the period that begins at `time`.
    void advance(double time);
    /// The engines move a driven object without turning it. `share` is how much of the period has passed.
    void turn_vehicles(double share);

private:
    RoadAhead road_of(std::size_t vehicle) const { return {roads_, roads_.vehicles[vehicle], drivers_[vehicle]}; }
    void list_occupants();
    Junctions::Approach approach_of(std::size_t vehicle, double time);
    void drive(std::size_t vehicle, const Junctions::Approach& approach, double time);
    void move_object(std::size_t vehicle, double time, bool at_once);
    /// A lane without a next one leads out of the world. Its vehicles come back in by a lane that is free.
    std::optional<std::size_t> free_entry(std::size_t vehicle) const;
    void come_back(std::size_t vehicle, std::size_t lane);
    /// Returns whether it has to stop there, or stay.
    bool serves(std::size_t vehicle, const MarkAhead& stop, double time);

    // In traffic_lookout.cpp.
    Leader vehicle_ahead(std::size_t vehicle) const;
    Leader obstacle_ahead(std::size_t vehicle) const;
    Leader person_ahead(std::size_t vehicle) const;
    bool has_to_stop_at(const MarkAhead& signal, double speed, double time) const;
    bool is_in_use(PlaceId crossing) const;

    struct Occupant {
        std::size_t vehicle;
        double tail;  ///< along the lane
    };
    void occupy(std::size_t lane, const Occupant& occupant);

    std::vector<Driver>& drivers_;
    WorldState& world_state_;
    const RoadScript& roads_;
    const SmartObjects& smart_objects_;
    const PlaceAccess& access_;
    const std::vector<Obstacle>& obstacles_;
    Crowd* crowd_;
    std::vector<MovingBody*> bodies_;
    std::vector<CabinLayout> layouts_;
    std::vector<std::optional<RoadSign>> lights_;  ///< as RoadScript::signals
    Junctions junctions_;
    std::vector<std::vector<Occupant>> occupants_;  ///< of each lane
};

}  // namespace simrob::host
