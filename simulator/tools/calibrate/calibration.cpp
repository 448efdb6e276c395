#include "tools/calibrate/calibration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/episode/episode.hpp"
#include "io/ros/mcap_reader.hpp"
#include "io/scenario/lone_robot.hpp"
#include "io/scenario/robot_reader.hpp"
#include "tools/bag/bag_import.hpp"

namespace simrob::host::calibration {
namespace {

/// A file that extends another can change only the sensors that are named in it, one by one.
void drop_unnamed_sensors(Calibration& calibration, const Value& robot_file) {
    const Value* listed = robot_file.find("sensors");
    std::erase_if(calibration.sensors, [&](const SensorFit& fit) {
        if (listed != nullptr && std::ranges::count(listed->children, fit.name, &Value::item_name) > 0) return false;
        calibration.remarks.warnings.push_back(
            fmt::format("'{}' cannot be corrected by name; list it in the robot file with `name: {}`, not by `repeat`",
                        fit.name, fit.name));
        return true;
    });
}

}  // namespace

Experiment Experiment::parse(const std::string& option, const std::string& typed, const char* example) {
    const Location location = Location::in_option(option + " " + typed);
    const std::size_t colon = typed.rfind(':');
    if (colon == 0 || colon == std::string::npos || typed.find('=', colon) == std::string::npos) {
        throw InputError(location, fmt::format("give a recording and what you measured, as in {} {}", option, example));
    }
    Value measured = Value::empty(Value::Kind::map, location);
    std::istringstream items(typed.substr(colon + 1));
    for (std::string item; std::getline(items, item, ',');) {
        std::erase(item, ' ');
        const std::size_t equals = item.find('=');
        if (equals == std::string::npos) {
            throw InputError(location, fmt::format("'{}' is not KEY=VALUE; write decimals with a point", item));
        }
        const std::string key = item.substr(0, equals);
        if (measured.find(key) != nullptr)
            throw InputError(location, fmt::format("'{}' is given twice; keep one", key));
        measured.put(Value::scalar(item.substr(equals + 1), location, key));
    }
    return {typed.substr(0, colon), measured};
}

Calibration calibrate(const Value& robot, const ros::Names& names, std::span<const Experiment> drives,
                      std::span<const Experiment> walls, AssetCache& assets) {
    // An episode works out all that the file leaves to defaults.
    const Episode episode(draw_lone_robot(robot, {}, 1, assets));
    const RobotModel& model = episode.describe(0);
    Calibration calibration;
    const auto open = [&](const std::filesystem::path& file, bool is_drive) {
        std::vector<std::string> said;
        SensorLog log(RecordingFile(file, {robot, names, is_drive}, assets, said).path, file.string());
        log.is_bag = ros::is_bag(file);
        std::vector<std::string>& warnings = calibration.remarks.warnings;
        std::ranges::copy_if(said, std::back_inserter(warnings),
                             [&](const std::string& one) { return std::ranges::count(warnings, one) == 0; });
        return log;
    };

    std::vector<MeasuredDrive> measured_drives;
    for (const auto& [recording, measured] : drives) {
        measured_drives.emplace_back(open(recording, true), measured, model, calibration.remarks);
    }
    if (!drives.empty()) calibration.drive = fit_drive(model, measured_drives, calibration.remarks);
    if (std::ranges::any_of(drives, [](const Experiment& one) { return ros::is_bag(one.recording); }))
        calibration.remarks.notes.emplace_back(
            "A ROS 2 robot works out its wheels' speeds by itself, so enter these figures in its driver too.");

    std::vector<WallRecording> recordings;
    for (const auto& [recording, measured] : walls) {
        recordings.emplace_back(open(recording, false), measured, model);
    }
    if (!walls.empty()) {
        const std::vector<Value>& descriptions = *episode.scenario().robots.front().description.sensors;
        calibration.sensors = fit_sensors(model, descriptions, recordings, calibration.remarks);
        drop_unnamed_sensors(calibration, resolve_model(robot, assets));
    }
    return calibration;
}

}  // namespace simrob::host::calibration
