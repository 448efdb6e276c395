// One instant of a run: all that the viewer and the trace see of it.
#pragma once

#include <vector>

#include "model/math.hpp"
#include "model/signals.hpp"

namespace simrob {

struct RobotSnapshot {
    /// Then nothing here is the truth: poses, speeds and distance follow from its odometry, and contacts are unknown.
    bool is_real = false;
    std::vector<Pose> links;  ///< true world poses, as RobotModel::links
    double speed = 0;         ///< true
    double turn_rate = 0;     ///< true
    double distance = 0;      ///< true path length so far
    int contacts = 0;
    std::vector<Reading> readings;   ///< as RobotModel::sensors
    std::vector<Pose> sampled_from;  ///< each sensor's world pose when it took its reading
    Progress progress = Progress::running;
    Command command;
    std::vector<Actuation> actuations;  ///< those of the last tick
    Report report;
};

struct Snapshot {
    double time = 0;
    std::vector<Pose> objects;  ///< as World::objects
    std::vector<RobotSnapshot> robots;
};

}  // namespace simrob
