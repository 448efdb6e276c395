#include "control/control_loop.hpp"

#include <fmt/format.h>

#include "model/errors.hpp"
#include "model/robot.hpp"

namespace simrob {

ControlLoop::ControlLoop(Backend& backend, std::vector<std::unique_ptr<Controller>> controllers) : backend_(backend) {
    for (std::unique_ptr<Controller>& controller : controllers) {
        const Command stand_still{backend.describe(seats_.size()).drive.forms.front()};
        seats_.push_back({.controller = std::move(controller), .command = stand_still});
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
    Seat& seat = seats_[robot];
    if (!seat.by_hand) check_limits(robot, decision);
    seat.progress = decision.progress;
    if (decision.report) {
        seat.report = std::move(*decision.report);
        backend_.hear(robot, seat.report);
    }
    if (decision.command) {
        seat.command = std::move(*decision.command);
        backend_.command(robot, seat.command);
    }
    seat.actuations = std::move(decision.actuations);
    for (const Actuation& actuation : seat.actuations) {
        backend_.actuate(robot, actuation);
    }
    if (seat.progress == Progress::running) return;
    seat.command = {.form = backend_.describe(robot).drive.forms.front(), .steer = seat.command.steer};
    backend_.release(robot, seat.progress);
}

void ControlLoop::fail(std::size_t robot, const std::string& when, const ControllerError& error) {
    seats_[robot].progress = Progress::failed;
    seats_[robot].error = fmt::format("robot '{}', {} ({:.2f} s): {}", backend_.describe(robot).name, when,
                                      backend_.time(), error.what());
    seats_[robot].is_setup_error = dynamic_cast<const ControllerSetupError*>(&error) != nullptr;
    backend_.release(robot, Progress::failed);
    failed_ = true;
}

void ControlLoop::decide() {
    for (std::size_t robot = 0; robot < seats_.size(); ++robot) {
        Seat& seat = seats_[robot];
        seat.actuations.clear();
        if (seat.is_stepped()) seat.controller->prepare(backend_.time(), backend_.read(robot));
    }
    for (std::size_t robot = 0; robot < seats_.size() && !failed_; ++robot) {
        try {
            const Seat& seat = seats_[robot];
            if (seat.by_hand && seat.progress == Progress::running) apply(robot, *seat.by_hand);
            if (seat.is_stepped()) apply(robot, seat.controller->step(backend_.time(), backend_.read(robot)));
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
    for (std::size_t robot = 0; backend_.ended() && robot < seats_.size() && !failed_; ++robot) {
        try {
            if (seats_[robot].controller) seats_[robot].controller->finish();
        } catch (const ControllerError& error) {
            fail(robot, "after the last tick", error);
        }
    }
}

Snapshot ControlLoop::complete(Snapshot snapshot) const {
    for (std::size_t robot = 0; robot < seats_.size(); ++robot) {
        snapshot.robots[robot].progress = seats_[robot].progress;
        snapshot.robots[robot].command = seats_[robot].command;
        snapshot.robots[robot].actuations = seats_[robot].actuations;
        snapshot.robots[robot].report = seats_[robot].report;
    }
    return snapshot;
}

}  // namespace simrob
