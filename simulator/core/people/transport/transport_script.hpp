// What a scenario says of its lifts, lanes, cars and buses.
#pragma once

#include "core/model/errors.hpp"
#include "core/model/place.hpp"

namespace simrob::host {

/// A part of a journey for which someone is carried.
struct Leg {
    enum class Kind : std::uint8_t { lift, bus };

    Kind kind = Kind::lift;
    std::uint32_t lift = 0;
    std::uint32_t from = 0;  ///< a floor, or the PlaceId of a bus stop
    std::uint32_t to = 0;

    bool operator==(const Leg&) const = default;
};

/// The states of its smart object, in this order.
enum class LiftPhase : std::uint8_t { idle, opening, open, closing, up, down };
inline constexpr std::array lift_phase_names{"idle", "opening", "open", "closing", "up", "down"};

struct LiftScript {
    static constexpr double wall = 0.1;  ///< m; of its shaft

    Location location;
    std::size_t smart_object = 0;
    Pose pose;                   ///< of the cabin's middle, at z = 0. Its doors are towards +x
    Vec2 size = Vec2::Zero();    ///< of the cabin
    std::vector<double> floors;  ///< their heights, rising
    double speed = 0;
    std::size_t capacity = 0;
    double cost = 0;  ///< the walk that people think as bad as waiting for it, in metres
    std::uint16_t users = 0;
    // The names of its objects.
    std::string cabin;
    std::vector<std::array<std::string, 2>> doors;  ///< the right and the left leaf of each floor

    double door_width() const { return std::min(1.2, size.y() - 0.2); }
    /// A point of a floor, so far before the doors and to their left.
    Vec3 landing(std::size_t floor, double ahead, double left = 0) const {
        return pose.to_parent({size.x() / 2 + wall + ahead, left, floors[floor]});
    }
    /// Beside the doors, out of the way of those who come out.
    Vec3 waiting_point(std::size_t floor) const { return landing(floor, 0.8, door_width() / 2 + 1.1); }
};

/// Something along a lane that drivers heed.
struct LaneMark {
    enum class Kind : std::uint8_t { signal, crossing, conflict, bus_stop };

    Kind kind = Kind::signal;
    double from = 0;  ///< m along the lane
    double to = 0;
    /// Of the signal, or a PlaceId. A conflict is where two lanes overlap, and is marked on both: as 2n and as 2n + 1.
    std::size_t index = 0;
};

struct Lane {
    std::vector<Vec3> points;    ///< of its middle, evenly spaced
    std::vector<double> limits;  ///< of speed, at each of them
    double length = 0;
    double width = 0;
    bool gives_way = false;
    bool is_entry = true;  ///< no lane leads into it
    std::vector<std::size_t> next;
    /// Lanes that begin where it does, each with the distance after which the two have parted.
    std::vector<std::pair<std::size_t, double>> siblings;
    std::vector<LaneMark> marks;  ///< in order

    double spacing() const { return length / static_cast<double>(points.size() - 1); }
    /// Beyond its ends, the end.
    Vec3 point_at(double along) const {
        const double steps = std::clamp(along / spacing(), 0.0, static_cast<double>(points.size() - 1) - 1e-9);
        const auto before = static_cast<std::size_t>(steps);
        return points[before] + (steps - static_cast<double>(before)) * (points[before + 1] - points[before]);
    }
    double limit_at(double along) const {
        return limits[std::min(static_cast<std::size_t>(std::max(along, 0.0) / spacing()), limits.size() - 1)];
    }
};

/// A traffic light, or else a smart object whose states are named as lamps.
struct Signal {
    std::string object;
    std::optional<std::size_t> smart_object;
};

struct VehicleScript {
    std::string object;
    Vec3 size = Vec3::Zero();
    Vec3 origin = Vec3::Zero();  ///< the object's, from the road under its middle
    double top_speed = infinity;
    double time_gap = 0;
    double acceleration = 0;
    std::size_t lane = 0;            ///< at the start
    double along = 0;                ///< of its front, at the start
    std::vector<std::size_t> route;  ///< lanes, over and over. Without it, it turns at random
    std::vector<PlaceId> stops;      ///< of a bus
    std::size_t capacity = 0;
};

struct RoadScript {
    std::vector<Lane> lanes;
    std::vector<Signal> signals;
    std::vector<std::size_t> conflict_lanes;  ///< by LaneMark::index
    std::vector<VehicleScript> vehicles;
    double room_for_robots = 0;  ///< m; drivers stop so far behind one
};

}  // namespace simrob::host
