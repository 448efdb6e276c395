// Where around a robot its range sensors see a target, and where they miss it. docs/coverage.md defines the terms.
#pragma once

#include <vector>

#include "core/model/robot.hpp"
#include "tools/coverage/floor_grid.hpp"
#include "tools/coverage/settings.hpp"
#include "tools/coverage/stretch.hpp"
#include "tools/coverage/zone.hpp"

namespace simrob::host::coverage {

struct SensorCoverage {
    SensorSpec spec;
    Pose pose;  ///< in the robot's frame, at rest
    bool on_servo = false;
    double empty_reading = 0;  ///< along its axis, without the target

    CellSet cells;
    double area = 0;
    double sole_area = 0;  ///< where no other sensor sees the target
};

/// Two sensors that see the target at the same places.
struct Overlap {
    std::size_t first = 0;  ///< as Coverage::sensors
    std::size_t second = 0;
    double area = 0;
    bool cross_talks = false;  ///< they are sonars, and one listens while the other's pulse is under way
};

/// Areas are in m^2, and places in the robot's frame.
struct Coverage {
    Settings settings;
    RobotModel robot;
    Zone zone;
    FloorGrid grid;

    // Each of these lies within the one before.
    CellSet zone_cells;
    CellSet seen_cells;
    CellSet overlap_cells;
    CellSet cross_talk_cells;

    std::vector<Stretch> blind_bearings;  ///< as find_blind_bearings gives them
    std::vector<SensorCoverage> sensors;  ///< the sonars, infrared rangers and lasers
    std::vector<Overlap> overlaps;

    std::vector<Overlap> cross_talk() const;
};

/// What changes from one layout to another, where both have their zones. The cells are those of the first's grid.
struct Change {
    CellSet shared_zone;
    CellSet gained;
    CellSet lost;
};

/// Reads no file and shares no state, so that many threads may call it at once.
Coverage measure(const RobotDescription& robot, const Settings& settings);

/// Both must have been measured with the same settings.
Change compare(const Coverage& first, const Coverage& second);

}  // namespace simrob::host::coverage
