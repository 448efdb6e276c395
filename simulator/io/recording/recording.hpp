// What a recording holds besides its snapshots. docs/recordings.md describes the file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/robot.hpp"
#include "core/model/scenario.hpp"
#include "core/model/task_description.hpp"

namespace simrob::host {

inline constexpr int recording_application_id = 0x53526563;  // "SRec", in SQLite's header
inline constexpr int recording_version = 3;
inline constexpr int oldest_recording_version = 2;

/// A run as its seed drew it. Playing it needs no other file, and none of the readers that turned files into this.
struct RunDescription {
    std::string scenario;  ///< as it was named
    std::uint64_t seed = 0;
    double control_period = 0;
    std::string simrob_version;
    std::vector<std::string> arguments;  ///< those of the command line that changed the scenario
    World world;
    std::vector<RobotModel> robots;
    std::vector<ControllerChoice> controllers;
    bool is_real = false;                     ///< it was driven over a link
    std::vector<TaskDescription> tasks = {};  ///< as `robots`, or empty if they are not known
};

/// A change that was made by hand before a tick.
struct Revision {
    std::int64_t tick = 0;
    double time = 0;
    std::string what;
};

/// How a run ended.
struct RunSummary {
    std::string outcome;
    bool good = false;
    std::string detail;
    std::string text;  ///< as `run` prints it
    std::string json;
};

/// The texts of the scenario and robot files, by path.
using SourceFiles = std::map<std::string, std::string>;

}  // namespace simrob::host
