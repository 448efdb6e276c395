// What to run: all that `simrob run` is told, but for its window and its outputs.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace simrob::host {

/// Another model or controller for a robot.
struct Replacement {
    Replacement(std::string name_or_path, std::string for_robot = {})  // NOLINT(google-explicit-constructor)
        : file(std::move(name_or_path)), robot(std::move(for_robot)) {}

    std::string file;   ///< a bundled name or a path; or a model's keys, as YAML in braces
    std::string robot;  ///< empty for the first

    bool operator==(const Replacement&) const = default;
};

/// A value in place of the one in a file.
struct Setting {
    /// `written` is as in a file: "15deg", "[1, 2]".
    Setting(std::string dotted_path, std::string written) : path(std::move(dotted_path)), value(std::move(written)) {}
    /// In SI units.
    Setting(std::string dotted_path, double number);

    std::string path;
    std::string value;

    bool operator==(const Setting&) const = default;
};

/// Changes to a scenario. Later ones win.
struct Overrides {
    struct RobotValue {
        std::string option;  ///< for messages
        Setting setting;     ///< its path starts inside the first robot

        bool operator==(const RobotValue&) const = default;
    };

    std::vector<Replacement> robots;
    std::vector<Replacement> controllers;
    std::vector<Setting> params;           ///< the path is KEY for the first robot, or ROBOT.KEY
    std::vector<Setting> values;           ///< as in robots.baja.sensors.rear.pitch
    std::optional<double> duration;        ///< s
    std::vector<RobotValue> robot_values;  ///< for tools that take a robot, and no scenario

    /// These, and then those.
    Overrides followed_by(const Overrides& later) const;
    bool operator==(const Overrides&) const = default;
};

struct ControllerLimits {
    double step_budget = 1;                     ///< s
    std::uint64_t most_memory = 1'000'000'000;  ///< bytes, for each controller file

    bool operator==(const ControllerLimits&) const = default;
};

struct RunSpec {
    std::string scenario;  ///< a bundled name; the path of a scenario, mesh or map; or YAML or JSON in braces
    std::uint64_t seed = 1;
    Overrides overrides;
    ControllerLimits limits;
    /// For debuggers: no limits. A plugin is then loaded into this process, and Python gets the terminal.
    bool in_process = false;
    /// The robots that the caller drives: their names, `first_robot` or `all_robots`. The others run their controllers.
    std::vector<std::string> manual;
    bool keeps_trace = false;
    /// Told what the user should know, each thing once. The simulation itself prints nothing.
    std::function<void(const std::string& warning)> warn;
    /// Called now and then while a slow controller is awaited. If it throws, the controller is ended.
    std::function<void()> while_waiting;

    static constexpr const char* first_robot = "";
    static constexpr const char* all_robots = "*";
};

}  // namespace simrob::host
