// The people in a lift or a bus: they step out and in one at a time, and are carried in between.
#pragma once

#include <functional>

#include "core/people/crowd.hpp"

namespace simrob::host {

/// Points are in the cabin's frame, at the height of feet.
struct CabinLayout {
    std::vector<Vec3> spaces;  ///< to stand in, the first to be taken first
    double turn = 1;           ///< s from one person to the next, through the door
    std::size_t seats = 0;     ///< so many of the first spaces are seats, which face +x
};

struct CabinState {
    struct Passenger {
        std::uint32_t person = 0;
        std::uint32_t destination = 0;  ///< as Leg::to
        std::size_t space = 0;
        Vec3 at = Vec3::Zero();
        std::vector<Vec3> steps;  ///< the points that they still walk to; the next is the last
        bool is_leaving = false;
    };

    std::vector<Passenger> passengers;
    double next_turn = 0;
};

/// A cabin that stands open.
struct Halt {
    std::uint32_t stop = 0;  ///< as Leg::from
    Vec3 inside;             ///< the two ends of the way through its door, in its own frame
    Vec3 outside;
    /// Whether it takes someone who waits for this.
    std::function<bool(const Leg&)> takes;
};

class Cabin {
public:
    /// All must outlive it.
    Cabin(CabinState& state, const CabinLayout& layout, Crowd& crowd) : state_(state), layout_(layout), crowd_(crowd) {}

    bool has_room() const { return state_.passengers.size() < layout_.spaces.size(); }
    bool has_someone_for(std::uint32_t stop) const;
    /// The one who has waited longest for such a ride.
    std::optional<std::uint32_t> first_awaiting(const std::function<bool(const Leg&)>& takes) const;

    /// Call in each period for which it stands open. Returns whether anyone has still to get out or in.
    bool exchange(const Halt& halt, const Pose& pose, double time);
    /// Call in each period, with where it is at the end of that.
    void carry(const Pose& pose);

private:
    void admit(std::uint32_t person, const Halt& halt, const Pose& pose);
    /// The nearest floor that they may use.
    std::optional<Spot> landing_for(std::uint32_t person, const Vec3& point) const;
    /// Returns how far they have walked, in the cabin's frame.
    Vec3 walk(CabinState::Passenger& passenger, const Pose& pose) const;

    CabinState& state_;
    const CabinLayout& layout_;
    Crowd& crowd_;
};

}  // namespace simrob::host
