// The result of a run, for people and for programs.
#pragma once

#include <optional>
#include <string>

#include "io/recording/recording.hpp"
#include "io/scenario/overrides.hpp"
#include "runtime/simulation/simulation.hpp"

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
    std::string as_text() const;
    RunSummary summary() const;
};

RunReport report_on(const Simulation& simulation, double wall_time);

std::vector<const RobotModel*> models_of(const Backend& backend);
/// `name` is the scenario's, as the user gave it.
RunDescription describe_run(const std::string& name, const Overrides& overrides, const Episode& episode);

}  // namespace simrob::host
