// The result of a run, for people and for programs.
#pragma once

#include <optional>
#include <string>

#include "io/recording/recording.hpp"
#include "runtime/simulation/result.hpp"

namespace simrob::host {

struct RunReport {
    Result result;
    Snapshot last;
    std::vector<const RobotModel*> robots;
    std::uint64_t seed = 0;
    std::optional<std::uint64_t> hash;  ///< only a simulation has one
    double wall_time = 0;
    const World* world = nullptr;  ///< only a simulation has one

    std::string as_json() const;
    /// Only the time, the robots, the objects and the people.
    std::string truth_as_json() const;
    std::string as_text() const;
    RunSummary summary() const;
};

RunReport report_on(const Simulation& simulation);

std::vector<const RobotModel*> models_of(const Backend& backend);
RunDescription describe_run(const RunSpec& spec, const Episode& episode);

}  // namespace simrob::host
