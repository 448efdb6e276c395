#include "tools/train/rollouts.hpp"

#include <fmt/format.h>

#include <simrob/simulation.hpp>

#include "core/episode/episode.hpp"
#include "core/model/random.hpp"
#include "runtime/control/control_loop.hpp"
#include "runtime/control/controller_loader.hpp"

namespace simrob::host::training {
namespace {

/// Decides who drives. A teacher with a memory, such as an automaton, loses track of a learner that strays far, and its
/// labels would then mislead. So it takes the wheel for a while when the two have differed for too long.
class TeacherTakeover {
public:
    explicit TeacherTakeover(std::uint64_t seed)
        : patience_(2 + static_cast<int>(RandomStream(seed, "patience")() % 10)) {}

    bool teacher_drives(const Command& teacher, const jordan::Action& learner, const jordan::Weights& weights) {
        constexpr int ticks_of_help = 8;
        const bool differ = std::abs(weights.output_for(teacher.speed) - weights.output_for(learner.speed)) > 0.2 ||
                            std::abs(teacher.steer - learner.steer) > 0.5 * weights.layout.max_steer;
        doubt_ = differ ? doubt_ + 1 : std::max(doubt_ - 1, 0);
        help_left_ = std::max(help_left_ - 1, 0);
        if (doubt_ >= patience_) {
            help_left_ = ticks_of_help;
            doubt_ = 0;
        }
        return help_left_ > 0;
    }

private:
    int patience_;  ///< ticks
    int doubt_ = 0;
    int help_left_ = 0;
};

Command command_for(const jordan::Action& action) {
    return {.form = Command::Form::steer, .speed = action.speed, .steer = action.steer};
}

}  // namespace

struct Rollouts::Drive {
    Drive(const RunSpec& spec, Workspace& workspace, const jordan::Layout& layout)
        : simulation(spec, workspace, {}),
          taker(layout, episode().describe(0), episode().control_period(), episode().controller_of(0),
                Location::in_option("--scenario " + spec.scenario)) {}

    const Episode& episode() const { return simulation.episode(); }

    Simulation simulation;
    SequenceRecorder taker;
    std::unique_ptr<Controller> teacher;
};

Rollouts::Rollouts(std::vector<std::string> scenarios, RunSpec changes, Workspace& workspace)
    : names_(std::move(scenarios)), changes_(std::move(changes)), workspace_(workspace) {
    changes_.manual = {RunSpec::first_robot};
}

jordan::Layout Rollouts::layout() {
    RunSpec spec = changes_;
    spec.scenario = names_.front();
    const Simulation simulation(spec, workspace_, {});
    return layout_for(simulation.episode().describe(0), simulation.episode().control_period(),
                      Location::in_option("--scenario " + spec.scenario));
}

std::vector<std::string> Rollouts::check(const jordan::Layout& layout) {
    std::vector<std::string> warnings;
    for (std::uint64_t seed = 0; seed < names_.size(); ++seed) {
        start(seed, layout, true, &warnings);
    }
    return warnings;
}

std::unique_ptr<Rollouts::Drive> Rollouts::start(std::uint64_t seed, const jordan::Layout& layout, bool has_teacher,
                                                 std::vector<std::string>* warnings) {
    const std::lock_guard lock(starting_);
    RunSpec spec = changes_;
    spec.scenario = names_[seed % names_.size()];
    spec.seed = seed;
    if (warnings != nullptr) spec.warn = [warnings](const std::string& warning) { warnings->push_back(warning); };
    auto drive = std::make_unique<Drive>(spec, workspace_, layout);
    if (const Episode& episode = drive->episode(); has_teacher) {
        std::vector<std::string> dropped;
        drive->teacher =
            ControllerLoader(workspace_.files, hosting_for(spec), warnings != nullptr ? *warnings : dropped)
                .start(episode.controller_of(0), episode.describe(0), episode.control_period());
    }
    return drive;
}

Sequence Rollouts::teach(std::uint64_t seed, const jordan::Layout& layout, const jordan::Weights* learner) {
    const std::unique_ptr<Drive> drive = start(seed, layout, true);
    std::optional<jordan::Driver> driver;
    if (learner != nullptr) driver.emplace(*learner);
    TeacherTakeover controls(seed);
    Command advice{.form = Command::Form::steer};  // both hold until the teacher sends another
    std::string state;
    while (!drive->simulation.done()) {
        const double time = drive->episode().time();
        const std::span<const Reading> readings = drive->episode().read(0);
        Decision decision;
        try {
            drive->teacher->prepare(time, readings);
            decision = drive->teacher->step(time, readings);
        } catch (const ControllerError& error) {
            throw ControllerError(fmt::format("the teacher failed in {} with seed {}, after {:.1f} s: {}",
                                              names_[seed % names_.size()], seed, time, error.what()));
        }
        advice = drive->taker.within_limits(decision.command.value_or(advice));
        if (decision.report) state = decision.report->state;
        if (decision.progress != Progress::running) advice.speed = 0;
        const jordan::Percept percept = drive->taker.perceive(readings);
        drive->taker.add(percept, advice, state, decision.progress);
        if (decision.progress != Progress::running) break;

        Command command = advice;
        if (driver) {
            const jordan::Action action = driver->step(percept);
            if (!controls.teacher_drives(advice, action, *learner)) command = command_for(action);
        }
        drive->simulation.control().apply(0, {.command = command});
        drive->simulation.tick();
    }
    return std::move(drive->taker.sequence);
}

bool Rollouts::passes(std::uint64_t seed, const jordan::Weights& learner) {
    const std::unique_ptr<Drive> drive = start(seed, learner.layout, false);
    jordan::Driver driver(learner);
    Progress progress = Progress::running;
    while (!drive->simulation.done()) {
        if (progress == Progress::running) {
            const jordan::Action action = driver.step(drive->taker.perceive(drive->episode().read(0)));
            if (action.state == jordan::done_state) progress = Progress::done;
            if (action.state == jordan::gave_up_state) progress = Progress::gave_up;
            drive->simulation.control().apply(0, {progress, command_for(action)});
        }
        drive->simulation.tick();
    }
    const Outcome outcome = drive->simulation.result().robots.front().outcome;
    return outcome == Outcome::success || outcome == Outcome::done;
}

}  // namespace simrob::host::training
