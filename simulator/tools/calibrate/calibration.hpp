// Fits a robot file to recordings of the real robot. docs/calibrating.md describes the method.
#pragma once

#include "io/ros/topics.hpp"
#include "io/scenario/asset_cache.hpp"
#include "tools/calibrate/drive_fit.hpp"
#include "tools/calibrate/sensor_fit.hpp"

namespace simrob::host::calibration {

/// A recording, and a mapping of what was measured by hand.
struct Experiment {
    std::filesystem::path recording;
    Value measured;

    /// From "FILE:KEY=VALUE,KEY=VALUE". The last colon ends the file's name, which may hold others.
    static Experiment parse(const std::string& option, const std::string& typed, const char* example);
};

struct Calibration {
    DriveFit drive;
    std::vector<SensorFit> sensors;
    Remarks remarks;

    bool is_empty() const { return drive.corrections.empty() && sensors.empty(); }
};

/// `robot` is a bundled name or a path. `names` are for those recordings that are ROS 2 bags.
Calibration calibrate(const Value& robot, const ros::Names& names, std::span<const Experiment> drives,
                      std::span<const Experiment> walls, AssetCache& assets);

}  // namespace simrob::host::calibration
