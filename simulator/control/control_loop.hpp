// Lets controllers drive a backend's robots. It cannot tell what kind of backend it has.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "control/plugin/controller.hpp"
#include "model/backend.hpp"
#include "model/errors.hpp"

namespace simrob {

class ControlLoop {
public:
    struct Seat {
        std::unique_ptr<Controller> controller;
        Progress progress = Progress::running;
        Command command;                    ///< the last one
        Report report;                      ///< the last one
        std::vector<Actuation> actuations;  ///< those of the last tick
        std::string error;
    };

    /// One controller for each of the backend's robots. `backend` must outlive the loop.
    ControlLoop(Backend& backend, std::vector<std::unique_ptr<Controller>> controllers);

    /// The first half of a tick: every running controller reads and commands.
    void decide();
    /// The second half: the robots move, and if that ends the episode the controllers clean up. Does nothing after a
    /// controller's error.
    void advance();

    bool ended() const { return failed_ || backend_.ended(); }
    const Seat& seat(std::size_t robot) const { return seats_[robot]; }

private:
    void decide_for(std::size_t robot);
    void fail(std::size_t robot, const std::string& when, const ControllerError& error);

    Backend& backend_;
    std::vector<Seat> seats_;
    std::uint64_t tick_ = 0;
    bool failed_ = false;
};

}  // namespace simrob
