// One lift under collective control: it goes on one way while there are calls that way, and then turns.
#pragma once

#include "core/people/smart_objects.hpp"
#include "core/people/transport/cabin.hpp"

namespace simrob::host {

struct LiftState {
    double since = 0;       ///< in its phase; while it is open, since anyone last kept it so
    std::size_t floor = 0;  ///< at which it stands, or for which it makes
    double speed = 0;
    int direction = 1;
    double reserved_until = 0;  ///< for a robot that has called the empty cabin
    std::vector<bool> calls;    ///< by robots
    CabinState cabin;
};

/// Throws InputError if something that does not move is in the way of its cabin.
void check_shaft(const LiftScript& lift, const WorldState& world_state);

class Lift {
public:
    /// All must outlive it. `crowd` is null without people.
    Lift(LiftState& state, std::size_t index, WorldState& world_state, SmartObjects& smart_objects,
         const std::vector<Obstacle>& obstacles, Crowd* crowd);

    void call(std::size_t floor);
    /// After an alarm it takes nobody, but lets out those who are in it.
    void advance(double time, bool is_in_service);

    double distance_to(const Vec3& point) const { return (point - script_.pose.position).head<2>().norm(); }
    LiftStatus status_for(const Vec3& point) const;

private:
    LiftPhase phase() const { return static_cast<LiftPhase>(smart_objects_.states()[script_.smart_object]); }
    void enter(LiftPhase phase, double time);
    /// Of the cabin's floor.
    double level() const;
    Pose pose_at(double level) const { return script_.pose * Pose{{0, 0, level}}; }
    std::size_t floor_nearest(double level) const;
    bool is_robot_within(const Vec3& point, double distance) const;
    bool takes(const Leg& leg, std::size_t floor) const;
    bool is_wanted_at(std::size_t floor);
    /// The next call in its direction that it can still stop for.
    std::optional<std::size_t> next_call();
    /// Returns whether they are there.
    bool slide_doors(bool open, double time);
    void set_out(double time);
    /// Returns the level at the end of the period.
    double travel(double time);
    void stand_open(double time);

    LiftState& state_;
    std::uint32_t index_;
    const LiftScript& script_;
    WorldState& world_state_;
    SmartObjects& smart_objects_;
    const std::vector<Obstacle>& obstacles_;
    Crowd* crowd_;
    MovingBody& platform_;
    std::vector<std::array<MovingBody*, 2>> doors_;
    CabinLayout layout_;
    bool takes_people_ = true;  ///< in the period at hand
};

}  // namespace simrob::host
