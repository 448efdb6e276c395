// Examples to learn from: what a net would have sensed in a run, and what its teacher did.
#pragma once

#include <simrob/jordan/driver.hpp>
#include <span>

#include "core/model/scenario.hpp"
#include "core/model/signals.hpp"

namespace simrob::host {
struct RobotModel;
}

namespace simrob::host::training {

struct Sequence {
    struct Label {
        double speed = 0;
        double steer = 0;
        std::string state;
    };

    std::vector<float> senses;  ///< tick after tick
    std::vector<Label> labels;  ///< one for each tick

    jordan::Index length() const { return std::ssize(labels); }
};

/// Throws an InputError that blames `source` if no net can drive this robot.
jordan::Layout layout_for(const RobotModel& robot, double period, const Location& source);

/// Records one robot's run.
class SequenceRecorder {
public:
    /// Throws an InputError that blames `source` unless the robot has this layout.
    SequenceRecorder(const jordan::Layout& layout, const RobotModel& robot, double period,
                     const ControllerChoice& controller, const Location& source);

    jordan::Percept perceive(std::span<const Reading> readings) const;
    /// One tick. A teacher that names no `state` is taken to be going forwards, going backwards or standing.
    void add(const jordan::Percept& percept, const Command& command, const std::string& state, Progress progress);

    /// As the drive would carry it out.
    Command within_limits(Command command) const;

    Sequence sequence;

private:
    jordan::Senses senses_;
    std::vector<std::size_t> rangers_;
    bool pull_out_;
    double max_speed_;
    double max_steer_;
};

/// The first robot's run. An empty `layout` becomes that robot's.
Sequence read_sequence(const std::filesystem::path& recording, jordan::Layout& layout);

}  // namespace simrob::host::training
