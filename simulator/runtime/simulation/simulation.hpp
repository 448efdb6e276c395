// An episode together with its controllers: what `simrob run` runs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/episode/episode.hpp"
#include "io/files/file_source.hpp"
#include "runtime/control/hosting.hpp"
#include "runtime/control/plugin/setup.hpp"
#include "runtime/simulation/result.hpp"

namespace simrob::host {

class Simulation {
public:
    using Observer = std::function<void(const Snapshot&)>;
    enum class FirstRobot { has_controller, is_served };

    /// Loads the controllers through `files`, and adds to `warnings` what the user should know.
    Simulation(Scenario scenario, FileSource& files, const Hosting& hosting, std::vector<std::string>& warnings,
               FirstRobot first = FirstRobot::has_controller);

    const Episode& episode() const { return episode_; }
    Episode& episode() { return episode_; }
    const Declaration& declaration(std::size_t robot) const { return declarations_[robot]; }

    /// One control tick. `observer`, if any, sees the state after the controllers have decided and before anything
    /// moves.
    void tick(const Observer& observer = {});
    /// One physics step, which begins with the controllers if it is the first of a tick.
    void step(const Observer& observer);
    /// For a first robot that is served.
    void drive_first(Decision decision) { loop_.apply(0, std::move(decision)); }
    void drive_by_hand(std::size_t robot, std::optional<Decision> decision) {
        loop_.drive_by_hand(robot, std::move(decision));
    }
    /// Of commands beyond a robot's limits, since the last call.
    std::vector<std::string> take_warnings() { return loop_.take_warnings(); }
    bool ended() const { return loop_.ended(); }

    Snapshot snapshot() const { return loop_.complete(episode_.snapshot()); }
    Result result() const;

private:
    Episode episode_;
    std::vector<Declaration> declarations_;
    ControlLoop loop_;
    bool is_at_tick_ = true;
};

}  // namespace simrob::host
