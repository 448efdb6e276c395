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

    std::vector<Stop> stops;  ///< at least one
    double within;
    double speed;
    bool has_map;
    std::optional<Pose> start;  ///< on the map; without a map it is the odometry's origin
    OccupancyGrid area;         ///< where it may plan: the given map, or empty floor round the stops
};

}  // namespace navigate
