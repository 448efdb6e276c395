// Fills a result store with the episodes that it lacks.
#pragma once

#include <simrob/simulation.hpp>

#include "runtime/simulation/workspace.hpp"
#include "tools/batch/plan.hpp"

namespace simrob::host {

/// Starts an episode, so that a mistake shows before any work is done. What its controllers print is dropped.
Simulation start_quietly(const RunSpec& spec, Workspace& workspace);

/// Starts the first seed of each variant. Returns warnings.
std::vector<std::string> check_plan(const BatchPlan& plan);

/// Refuses a store whose episodes came from files that have changed since.
void check_inputs(ResultStore& store);

std::vector<EpisodeKey> missing_from(const ResultStore& store, std::vector<EpisodeKey> wanted);

/// Each controller has a process of its own, even without limits, so that a crash costs one episode.
/// `go_on` is told several times a second how many have finished, and may stop it.
void run_episodes(ResultStore& store, const std::vector<EpisodeKey>& episodes, std::size_t jobs, bool has_limits,
                  const std::function<bool(std::size_t)>& go_on);

/// A row for each episode. It holds nothing that depends on how or where they were run. Returns how many.
std::size_t export_results(const ResultStore& store, const std::filesystem::path& target);

}  // namespace simrob::host
