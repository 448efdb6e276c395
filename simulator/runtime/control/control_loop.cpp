#include "runtime/control/control_loop.hpp"

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "core/model/robot.hpp"

namespace simrob::host {

ControlLoop::ControlLoop(Backend& backend, std::vector<std::unique_ptr<Controller>> controllers)
    : backend_(backend), controllers_(std::move(controllers)) {
    for (std::size_t robot = 0; robot < controllers_.size(); ++robot) {
        state_.slots.push_back({.command = {backend.describe(robot).drive.forms.front()}});
    }
}

void ControlLoop::restore(const State& state) {
    state_ = state;
    controllers_.resize(state_.slots.size());
}

void ControlLoop::check_limits(std::size_t robot, const Decision& decision) {
    const RobotModel& model = backend_.describe(robot);
    const auto warn = [&](const std::vector<std::string>& excesses) {
        for (const std::string& excess : excesses) {
            warnings_.push_back(
                fmt::format("robot '{}', tick {} ({:.2f} s): {}", model.name, state_.tick, backend_.time(), excess));
        }
    };
    if (decision.command) warn(limits_.check(*decision.command, model.drive));
    for (const Actuation& actuation : decision.actuations) {
        warn(limits_.check(actuation, model.actuators[actuation.actuator]));
    }
}

void ControlLoop::submit(std::size_t robot, Decision decision) {
    std::optional<Decision>& earlier = state_.slots[robot].submitted;
    if (earlier) {
        if (decision.progress == Progress::running) decision.progress = earlier->progress;
        if (!decision.command) decision.command = earlier->command;
        if (!decision.report) decision.report = earlier->report;
        decision.actuations.insert(decision.actuations.begin(), earlier->actuations.begin(), earlier->actuations.end());
    }
    earlier = std::move(decision);
}

void ControlLoop::apply(std::size_t robot, Decision decision) {
    ControllerSlot& slot = state_.slots[robot];
    if (!slot.by_hand) check_limits(robot, decision);
    slot.progress = decision.progress;
    if (decision.report) {
        std::shared_ptr<const ReportedGrid>& grid = decision.report->grid;
        if (!grid || (slot.report.grid && *grid == *slot.report.grid)) grid = slot.report.grid;
        slot.report = std::move(*decision.report);
        backend_.hear(robot, slot.report);
    }
    if (decision.command) {
        slot.command = std::move(*decision.command);
        backend_.command(robot, slot.command);
    }
    slot.actuations = std::move(decision.actuations);
    for (const Actuation& actuation : slot.actuations) {
        backend_.actuate(robot, actuation);
    }
    if (slot.progress == Progress::running) return;
    slot.command = {.form = backend_.describe(robot).drive.forms.front(), .steer = slot.command.steer};
    backend_.release(robot, slot.progress);
}

void ControlLoop::fail(std::size_t robot, const std::string& when, const ControllerError& error) {
    state_.slots[robot].progress = Progress::failed;
    state_.slots[robot].error = fmt::format("robot '{}', {} ({:.2f} s): {}", backend_.describe(robot).name, when,
                                            backend_.time(), error.what());
    state_.slots[robot].is_setup_error = dynamic_cast<const ControllerSetupError*>(&error) != nullptr;
    backend_.release(robot, Progress::failed);
    state_.failed = true;
}

void ControlLoop::decide() {
    for (std::size_t robot = 0; robot < state_.slots.size(); ++robot) {
        ControllerSlot& slot = state_.slots[robot];
        slot.actuations.clear();
        if (is_stepped(robot)) controllers_[robot]->prepare(backend_.time(), backend_.read(robot));
    }
    for (std::size_t robot = 0; robot < state_.slots.size() && !state_.failed; ++robot) {
        try {
            ControllerSlot& slot = state_.slots[robot];
            if (std::optional<Decision> decision = std::exchange(slot.submitted, {});
                decision && slot.progress == Progress::running)
                apply(robot, std::move(*decision));
            if (slot.by_hand && slot.progress == Progress::running) apply(robot, *slot.by_hand);
            if (is_stepped(robot)) apply(robot, controllers_[robot]->step(backend_.time(), backend_.read(robot)));
        } catch (const ControllerError& error) {
            fail(robot, fmt::format("tick {}", state_.tick), error);
        }
    }
}

void ControlLoop::advance() {
    if (state_.failed) return;
    backend_.advance();
    end_tick();
}

void ControlLoop::end_tick() {
    ++state_.tick;
    for (std::size_t robot = 0; backend_.ended() && robot < state_.slots.size() && !state_.failed; ++robot) {
        try {
            if (controllers_[robot]) controllers_[robot]->finish();
        } catch (const ControllerError& error) {
            fail(robot, "after the last tick", error);
        }
    }
}

Snapshot ControlLoop::complete(Snapshot snapshot) const {
    for (std::size_t robot = 0; robot < state_.slots.size(); ++robot) {
        snapshot.robots[robot].progress = state_.slots[robot].progress;
        snapshot.robots[robot].command = state_.slots[robot].command;
        snapshot.robots[robot].actuations = state_.slots[robot].actuations;
        snapshot.robots[robot].report = state_.slots[robot].report;
    }
    return snapshot;
}

}  // namespace simrob::host
