// From recordings to a new robot file, which extends the one that was fitted.
#pragma once

#include "io/results/messages.hpp"
#include "tools/calibrate/calibration_text.hpp"

namespace simrob::host::calibration {

struct Request {
    Value robot;  ///< a bundled name or a path
    std::vector<Experiment> drives;
    std::vector<Experiment> walls;
    std::filesystem::path out;  ///< empty to write nothing
    ros::Names names;           ///< for ROS 2 bags
};

struct RobotFile {
    Calibration fit;
    std::string text;
};

/// Whether the assets have read a file, which then must not be replaced.
using IsInput = std::function<bool(const std::filesystem::path&)>;

/// Throws InputError if nothing can be fitted.
RobotFile fit_robot_file(const Request& request, AssetCache& assets, const IsInput& is_input, const Messages& messages);

}  // namespace simrob::host::calibration
