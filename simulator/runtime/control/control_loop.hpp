// Lets controllers drive a backend's robots. It cannot tell what kind of backend it has.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/model/backend.hpp"
#include "core/model/errors.hpp"
#include "core/model/snapshot.hpp"
#include "runtime/control/limit_check.hpp"
#include "runtime/control/plugin/controller.hpp"

namespace simrob::host {

class ControlLoop {
public:
    struct ControllerSlot {
        Progress progress = Progress::running;
        Command command;                    ///< the last one
        Report report;                      ///< the last one
        std::vector<Actuation> actuations;  ///< those of the last tick
        std::string error;
        bool is_setup_error = false;
        std::optional<Decision> by_hand;    ///< it stands in for the controller in every tick
        std::optional<Decision> submitted;  ///< for the next tick of a robot without a controller
    };

    /// All that it holds besides the controllers.
    struct State {
        std::vector<ControllerSlot> slots;
        std::uint64_t tick = 0;
        bool failed = false;
    };

    /// One controller for each of the backend's robots, or null for one that is driven through `submit` or `apply`.
    /// `backend` must outlive the loop.
    ControlLoop(Backend& backend, std::vector<std::unique_ptr<Controller>> controllers);

    /// The first half of a tick: every running controller reads and commands.
    void decide();
    /// The second half: the robots move, and if that ends the episode the controllers clean up. Does nothing after a
    /// controller's error.
    void advance();

    /// What `advance` does after moving the backend, for an owner that moves it in smaller steps.
    void end_tick();
    /// What a robot without a controller will do in the next `decide`, in its turn among the others.
    /// It adds to what has been submitted since the last.
    void submit(std::size_t robot, Decision decision);
    /// Acts on a decision at once.
    void apply(std::size_t robot, Decision decision);
    /// From the next tick on. Without a decision the controller drives again.
    void drive_by_hand(std::size_t robot, std::optional<Decision> decision) {
        state_.slots[robot].by_hand = std::move(decision);
    }

    /// Adds the commands and reports to a backend's snapshot.
    Snapshot complete(Snapshot snapshot) const;
    bool ended() const { return state_.failed || backend_.ended(); }
    const ControllerSlot& slot(std::size_t robot) const { return state_.slots[robot]; }
    const State& state() const { return state_; }
    /// For one without controllers, whose backend has been restored too.
    void restore(const State& state);
    /// What the user should know of the commands since the last call.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    bool is_stepped(std::size_t robot) const {
        return controllers_[robot] && !state_.slots[robot].by_hand && state_.slots[robot].progress == Progress::running;
    }
    void check_limits(std::size_t robot, const Decision& decision);
    void fail(std::size_t robot, const std::string& when, const ControllerError& error);

    Backend& backend_;
    std::vector<std::unique_ptr<Controller>> controllers_;
    State state_;
    LimitCheck limits_;
    std::vector<std::string> warnings_;
};

}  // namespace simrob::host
