#include "tools/train/sequence.hpp"

#include <fmt/format.h>

#include "io/recording/recording_reader.hpp"
#include "runtime/control/plugin/abi_convert.hpp"
#include "runtime/control/program.hpp"

namespace simrob::host::training {
namespace {

bool is_to_pull_out(const ControllerChoice& controller) {
    for (const Value* params : {&controller.params, &controller.inherited_params}) {
        if (const Value* flag = params->find("pull_out")) return flag->as_flag();
    }
    return false;
}

std::string state_to_learn(const Command& command, const std::string& reported, Progress progress) {
    if (progress == Progress::done) return jordan::done_state;
    if (progress == Progress::gave_up) return jordan::gave_up_state;
    if (reported.empty()) return command.speed > 0 ? "forwards" : command.speed < 0 ? "backwards" : "standing";
    // A teacher that runs on must not teach the net to stop.
    return reported == jordan::done_state || reported == jordan::gave_up_state ? reported + "_but_running" : reported;
}

}  // namespace

jordan::Layout layout_for(const RobotModel& robot, double period, const Location& source) {
    try {
        return jordan::layout_of(AbiRobot(brief_on(robot)).get(), period);
    } catch (const std::invalid_argument& error) {
        throw InputError(source, fmt::format("{}, such as minibaja", error.what()));
    }
}

SequenceRecorder::SequenceRecorder(const jordan::Layout& layout, const RobotModel& robot, double period,
                                   const ControllerChoice& controller, const Location& source)
    : senses_(layout),
      pull_out_(is_to_pull_out(controller)),
      max_speed_(robot.drive.max_speed),
      max_steer_(robot.drive.max_steer) {
    try {
        rangers_ = jordan::find_rangers(layout, AbiRobot(brief_on(robot)).get(), period);
    } catch (const std::invalid_argument& difference) {
        throw InputError(
            source, fmt::format("the net is for the robot of the first example: {}. Use the same robot in all examples",
                                difference.what()));
    }
}

jordan::Percept SequenceRecorder::perceive(std::span<const Reading> readings) const {
    const std::vector<double>& odometry = readings.back().values;
    jordan::Percept percept{{},
                            odometry.at(SIMROB_ODOMETRY_YAW),
                            odometry.at(SIMROB_ODOMETRY_SPEED),
                            odometry.at(SIMROB_ODOMETRY_TURN_RATE),
                            pull_out_};
    for (const std::size_t ranger : rangers_) {
        percept.ranges.push_back(readings[ranger].values.at(0));
    }
    return percept;
}

Command SequenceRecorder::within_limits(Command command) const {
    command.speed = std::clamp(command.speed, -max_speed_, max_speed_);
    command.steer = std::clamp(command.steer, -max_steer_, max_steer_);
    return command;
}

void SequenceRecorder::add(const jordan::Percept& percept, const Command& command, const std::string& state,
                           Progress progress) {
    // The end comes once in a run, which is too seldom to be learnt.
    const int copies = progress == Progress::running ? 1 : 10;
    for (int copy = 0; copy < copies; ++copy) {
        const Eigen::VectorXf inputs = senses_.scale(percept);
        sequence.senses.insert(sequence.senses.end(), inputs.begin(), inputs.end());
        sequence.labels.push_back({command.speed, command.steer, state_to_learn(command, state, progress)});
    }
}

Sequence read_sequence(const std::filesystem::path& recording, jordan::Layout& layout) {
    const Location source = Location::in_file(recording);
    RecordingReader reader(recording);
    const RunDescription& run = reader.run();
    if (run.robots.empty()) throw InputError(source, "there is no robot in this recording; leave it out");
    if (layout.rangers.empty()) layout = layout_for(run.robots.front(), run.control_period, source);
    SequenceRecorder taker(layout, run.robots.front(), run.control_period, run.controllers.front(), source);
    while (reader.next() && reader.is_tick()) {
        const RobotSnapshot& robot = reader.snapshot().robots.front();
        if (robot.progress == Progress::failed) break;
        taker.add(taker.perceive(robot.readings), taker.within_limits(robot.command), robot.report.state,
                  robot.progress);
        if (robot.progress != Progress::running) break;
    }
    if (taker.sequence.labels.empty())
        throw InputError(source, "this recording has no ticks to learn from; leave it out");
    return std::move(taker.sequence);
}

}  // namespace simrob::host::training
