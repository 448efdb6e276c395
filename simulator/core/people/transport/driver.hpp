// One car or bus on its lanes, and how its driver follows what is ahead.
#pragma once

#include "core/model/random.hpp"
#include "core/people/transport/cabin.hpp"

namespace simrob::host {

struct Driver {
    RandomStream chance;
    std::vector<std::size_t> lanes;  ///< from that of its tail to as far as its driver looks
    std::size_t route_index = 0;     ///< of the last of those, in VehicleScript::route
    double along = 0;                ///< of its front, from the start of the first
    double speed = 0;
    double odometer = 0;

    // By the odometer: the stretch through a junction that it has been granted.
    double claimed_from = -infinity;
    double claimed_until = -infinity;
    double waiting_since = infinity;  ///< for others to clear a junction
    bool blocks_junction = false;     ///< someone who queues behind them has been granted one

    double served_until = -infinity;  ///< by the odometer; a bus does not stop again before it
    double halted_at = infinity;      ///< when it last had to stay at a stop
    CabinState cabin;

    // Of the period at hand.
    Vec3 expected = Vec3::Zero();  ///< its object's position at the end
    Mat3 turn_from = Mat3::Identity();
    Mat3 turn_to = Mat3::Identity();
};

/// A mark, with its ends as distances from a driver's front.
struct MarkAhead {
    LaneMark::Kind kind;
    std::size_t index;
    double from;
    double to;
};

/// What lies along a driver's lanes. It is void once they move.
class RoadAhead {
public:
    /// All must outlive it.
    RoadAhead(const RoadScript& roads, const VehicleScript& vehicle, const Driver& driver)
        : roads_(roads), vehicle_(vehicle), driver_(driver) {}

    /// How far its driver looks.
    double horizon() const;
    /// The distance to where its lanes end.
    double end() const;
    /// `ahead` is from its front, and may be negative.
    Vec3 point_at(double ahead) const;
    /// The fastest from which it can slow down for each limit and bend in time.
    double speed_limit() const;
    /// From its tail to the horizon, in order.
    std::vector<MarkAhead> marks() const;
    /// Of the road under its middle.
    Pose pose() const;

private:
    std::pair<const Lane*, double> locate(double ahead) const;

    const RoadScript& roads_;
    const VehicleScript& vehicle_;
    const Driver& driver_;
};

/// Drops the lanes that are behind it, and chooses more up to the horizon.
void update_lanes(const RoadScript& roads, const VehicleScript& vehicle, Driver& driver);

/// How hard drivers like to brake, and how hard they can. m/s^2.
inline constexpr double gentle_braking = 2;
inline constexpr double hardest_braking = 8;

/// Something that a driver has to stay behind.
struct Leader {
    double gap = infinity;
    double speed = 0;
    double standoff = 0;                      ///< the gap that is left when both stand
    std::optional<std::size_t> vehicle = {};  ///< if it is one
};

/// Treiber's intelligent driver model.
double acceleration_behind(const Leader& leader, const VehicleScript& vehicle, double speed, double wanted_speed);

}  // namespace simrob::host
