#include "tools/train/rollouts.hpp"

#include <fmt/format.h>

#include "core/model/random.hpp"
#include "runtime/control/controller_loader.hpp"
#include "runtime/simulation/simulation.hpp"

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
    Drive(Scenario scenario, FileSource& files, const Hosting& hosting, const jordan::Layout& layout,
          const Location& source)
        : simulation(std::move(scenario), files, hosting, warnings, Simulation::FirstRobot::is_served),
          taker(layout, episode().describe(0), episode().control_period(), episode().controller_of(0), source) {}

    const Episode& episode() const { return simulation.episode(); }

    std::vector<std::string> warnings;
    Simulation simulation;
    SequenceRecorder taker;
    std::unique_ptr<Controller> teacher;
};

Rollouts::Rollouts(const std::vector<std::string>& scenarios, const Overrides& overrides, AssetCache& assets,
                   Hosting hosting)
    : names_(scenarios), assets_(assets), hosting_(std::move(hosting)) {
    for (const std::string& name : scenarios) {
        if (scenarios_.emplace_back(Value::scalar(name, {}), overrides, assets).draw(1).robots.empty())
            throw InputError(Location::in_option("--scenario " + name), "it has no robot to train; add one");
    }
}

jordan::Layout Rollouts::layout() {
    const Episode episode(scenarios_.front().draw(1));
    return layout_for(episode.describe(0), episode.control_period(),
                      Location::in_option("--scenario " + names_.front()));
}

std::vector<std::string> Rollouts::check(const jordan::Layout& layout) {
    std::vector<std::string> warnings = assets_.take_warnings();
    for (std::uint64_t seed = 0; seed < scenarios_.size(); ++seed) {
        const std::unique_ptr<Drive> drive = start(seed, layout, true);
        warnings.insert(warnings.end(), drive->warnings.begin(), drive->warnings.end());
    }
    return warnings;
}

std::unique_ptr<Rollouts::Drive> Rollouts::start(std::uint64_t seed, const jordan::Layout& layout, bool has_teacher) {
    const std::lock_guard lock(starting_);
    const std::size_t turn = seed % scenarios_.size();
    auto drive = std::make_unique<Drive>(scenarios_[turn].draw(seed), assets_.files(), hosting_, layout,
                                         Location::in_option("--scenario " + names_[turn]));
    if (const Episode& episode = drive->episode(); has_teacher) {
        drive->teacher = ControllerLoader(assets_.files(), hosting_, drive->warnings)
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
    while (!drive->simulation.ended()) {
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
        drive->simulation.drive_first({.command = command});
        drive->simulation.tick();
    }
    return std::move(drive->taker.sequence);
}

bool Rollouts::passes(std::uint64_t seed, const jordan::Weights& learner) {
    const std::unique_ptr<Drive> drive = start(seed, learner.layout, false);
    jordan::Driver driver(learner);
    Progress progress = Progress::running;
    while (!drive->simulation.ended()) {
        if (progress == Progress::running) {
            const jordan::Action action = driver.step(drive->taker.perceive(drive->episode().read(0)));
            if (action.state == jordan::done_state) progress = Progress::done;
            if (action.state == jordan::gave_up_state) progress = Progress::gave_up;
            drive->simulation.drive_first({progress, command_for(action)});
        }
        drive->simulation.tick();
    }
    const Outcome outcome = drive->simulation.result().robots.front().outcome;
    return outcome == Outcome::success || outcome == Outcome::done;
}

}  // namespace simrob::host::training
