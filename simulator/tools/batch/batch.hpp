// Fills a result store with the episodes that it lacks.
#pragma once

#include "runtime/control/hosting.hpp"
#include "tools/batch/plan.hpp"

namespace simrob::host {

/// Starts the first seed of each variant, so that a mistake shows before any work is done. Returns warnings.
std::vector<std::string> check_plan(const BatchPlan& plan, const Hosting& hosting);

/// Refuses a store whose episodes came from files that have changed since.
void check_inputs(ResultStore& store, const Hosting& hosting);

std::vector<EpisodeKey> missing_from(const ResultStore& store, std::vector<EpisodeKey> wanted);

/// `go_on` is told several times a second how many have finished, and may stop it.
void run_episodes(ResultStore& store, const std::vector<EpisodeKey>& episodes, std::size_t jobs, const Hosting& hosting,
                  const std::function<bool(std::size_t)>& go_on);

/// A row for each episode. It holds nothing that depends on how or where they were run. Returns how many.
std::size_t export_results(const ResultStore& store, const std::filesystem::path& target);

}  // namespace simrob::host
