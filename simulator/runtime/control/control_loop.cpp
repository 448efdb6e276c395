#include "runtime/control/control_loop.hpp"

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "core/model/robot.hpp"

namespace simrob::host {

ControlLoop::ControlLoop(Backend& backend, std::vector<std::unique_ptr<Controller>> controllers) : backend_(backend) {
    for (std::unique_ptr<Controller>& controller : controllers) {
        const Command stand_still{backend.describe(slots_.size()).drive.forms.front()};
        slots_.push_back({.controller = std::move(controller), .command = stand_still});
    }
}

void ControlLoop::check_limits(std::size_t robot, const Decision& decision) {
    const RobotModel& model = backend_.describe(robot);
    const auto warn = [&](const std::vector<std::string>& excesses) {
        for (const std::string& excess : excesses) {
            warnings_.push_back(
                fmt::format("robot '{}', tick {} ({:.2f} s): {}", model.name, tick_, backend_.time(), excess));
        }
    };
    if (decision.command) warn(limits_.check(*decision.command, model.drive));
    for (const Actuation& actuation : decision.actuations) {
        warn(limits_.check(actuation, model.actuators[actuation.actuator]));
    }
}

void ControlLoop::apply(std::size_t robot, Decision decision) {
    ControllerSlot& slot = slots_[robot];
    if (!slot.by_hand) check_limits(robot, decision);
    slot.progress = decision.progress;
    if (decision.report) {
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
    slots_[robot].progress = Progress::failed;
    slots_[robot].error = fmt::format("robot '{}', {} ({:.2f} s): {}", backend_.describe(robot).name, when,
                                      backend_.time(), error.what());
    slots_[robot].is_setup_error = dynamic_cast<const ControllerSetupError*>(&error) != nullptr;
    backend_.release(robot, Progress::failed);
    failed_ = true;
}

void ControlLoop::decide() {
    for (std::size_t robot = 0; robot < slots_.size(); ++robot) {
        ControllerSlot& slot = slots_[robot];
        slot.actuations.clear();
        if (slot.is_stepped()) slot.controller->prepare(backend_.time(), backend_.read(robot));
    }
    for (std::size_t robot = 0; robot < slots_.size() && !failed_; ++robot) {
        try {
            const ControllerSlot& slot = slots_[robot];
            if (slot.by_hand && slot.progress == Progress::running) apply(robot, *slot.by_hand);
            if (slot.is_stepped()) apply(robot, slot.controller->step(backend_.time(), backend_.read(robot)));
        } catch (const ControllerError& error) {
            fail(robot, fmt::format("tick {}", tick_), error);
        }
    }
}

void ControlLoop::advance() {
    if (failed_) return;
    backend_.advance();
    end_tick();
}

void ControlLoop::end_tick() {
    ++tick_;
    for (std::size_t robot = 0; backend_.ended() && robot < slots_.size() && !failed_; ++robot) {
        try {
            if (slots_[robot].controller) slots_[robot].controller->finish();
        } catch (const ControllerError& error) {
            fail(robot, "after the last tick", error);
        }
    }
}

Snapshot ControlLoop::complete(Snapshot snapshot) const {
    for (std::size_t robot = 0; robot < slots_.size(); ++robot) {
        snapshot.robots[robot].progress = slots_[robot].progress;
        snapshot.robots[robot].command = slots_[robot].command;
        snapshot.robots[robot].actuations = slots_[robot].actuations;
        snapshot.robots[robot].report = slots_[robot].report;
    }
    return snapshot;
}

}  // namespace simrob::host
