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

void ControlLoop::decide_for(std::size_t robot) {
    Seat& seat = seats_[robot];
    Decision decision = seat.controller->step(backend_.time(), backend_.read(robot));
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
    backend_.release(robot);
}

void ControlLoop::decide() {
    for (std::size_t robot = 0; robot < seats_.size() && !failed_; ++robot) {
        seats_[robot].actuations.clear();
        if (seats_[robot].progress != Progress::running) continue;
        try {
            decide_for(robot);
        } catch (const ControllerError& error) {
            seats_[robot].error = fmt::format("robot '{}', tick {} ({:.2f} s): {}", backend_.describe(robot).name,
                                              tick_, backend_.time(), error.what());
            backend_.release(robot);
            failed_ = true;
        }
    }
}

void ControlLoop::advance() {
    if (failed_) return;
    backend_.advance();
    ++tick_;
}

}  // namespace simrob
