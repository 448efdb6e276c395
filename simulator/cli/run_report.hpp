// The result of a run, for people and for programs.
#pragma once

#include <optional>
#include <string>

#include "cli/console.hpp"
#include "control/result.hpp"
#include "model/robot.hpp"

namespace simrob {

struct RunReport {
    Result result;
    Snapshot last;
    std::vector<const RobotModel*> robots;
    std::uint64_t seed = 0;
    std::optional<std::uint64_t> hash;  ///< only a simulation has one
    double wall_time = 0;
    const World* world = nullptr;  ///< only a simulation has one

    std::string as_json() const;
    std::string as_text() const;
};

ExitStatus exit_status_for(Outcome outcome);

}  // namespace simrob
