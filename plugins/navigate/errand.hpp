// What the user has asked for, from the controller's parameters.
#pragma once

#include <simrob/navigation/occupancy.hpp>

#include "perception.hpp"

namespace navigate {

struct Errand {
    struct Stop {
        std::string name;
        Vec place;
    };

    /// Throws std::invalid_argument if the parameters do not go together.
    explicit Errand(const simrob::Robot& robot);

    std::vector<Stop> stops;         ///< at least one
    std::optional<double> goal_yaw;  ///< at the last stop
    double within;
    double docking_within;  ///< for the last stop, if it has a heading
    double speed;
    double steering_time;  ///< from lock to lock
    bool has_laser;
    bool has_ranges;  ///< from any sensor
    bool has_map;
    OccupancyGrid map;          ///< as given
    std::optional<Pose> start;  ///< on the map; without a map it is the odometry's origin
    OccupancyGrid area;         ///< where it may plan: the given map, or empty floor round the stops
};

}  // namespace navigate
