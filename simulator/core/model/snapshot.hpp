// One instant of a run: all that the viewer and the trace see of it.
#pragma once

#include <optional>
#include <vector>

#include "core/model/math.hpp"
#include "core/model/population.hpp"
#include "core/model/signals.hpp"

namespace simrob::host {

struct Touch {
    Vec3 point;  ///< in the world
    double time = 0;
};

struct RobotSnapshot {
    /// Then nothing here is the truth: poses, speeds and distance follow from its odometry, and contacts are unknown.
    bool is_real = false;
    std::vector<Pose> links;  ///< true world poses, as RobotModel::links
    double speed = 0;         ///< true
    double turn_rate = 0;     ///< true
    double distance = 0;      ///< true path length so far
    int contacts = 0;
    std::optional<Touch> last_touch;
    std::vector<Reading> readings;            ///< as RobotModel::sensors
    std::vector<Pose> sampled_from;           ///< each sensor's world pose when it took its reading
    std::vector<std::optional<Vec3>> echoes;  ///< where each sonar's came from, if that is known; may be empty
    Progress progress = Progress::running;
    Command command;
    std::vector<Actuation> actuations;  ///< those of the last tick
    Report report;
    std::string task_status = {};  ///< how far it has come, in words; empty without a task
};

struct Snapshot {
    double time = 0;
    std::vector<Pose> objects;  ///< as World::objects
    std::vector<RobotSnapshot> robots;
    PopulationState population;
};

}  // namespace simrob::host
