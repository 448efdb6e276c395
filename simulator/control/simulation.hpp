// An episode together with its controllers: what `simrob run` runs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "control/control_loop.hpp"
#include "control/hosting.hpp"
#include "episode/episode.hpp"
#include "model/file_source.hpp"

namespace simrob {

/// From best to worst, among those that can meet in one episode.
enum class Outcome { done, timeout, gave_up, success, failure, controller_error };

std::string_view name_of(Outcome outcome);

struct RobotResult {
    std::string name;
    Outcome outcome = Outcome::done;
    std::string reason;  ///< the task's verdict in words, or the controller's error
    std::vector<NamedValue> metrics;
};

struct Result {
    Outcome outcome = Outcome::done;
    std::vector<RobotResult> robots;
};

class Simulation {
public:
    /// Loads the controllers through `files`, and adds to `warnings` what the user should know.
    Simulation(Scenario scenario, FileSource& files, const Hosting& hosting, std::vector<std::string>& warnings);

    const Episode& episode() const { return episode_; }

    /// One control tick. `observer`, if any, sees the state after the controllers have decided and before anything
    /// moves.
    void tick(const std::function<void(const Snapshot&)>& observer = {});
    bool ended() const { return loop_.ended(); }

    Snapshot snapshot() const;
    Result result() const;

private:
    Episode episode_;
    ControlLoop loop_;
};

}  // namespace simrob
