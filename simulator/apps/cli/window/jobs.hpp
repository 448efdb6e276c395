// The jobs that the window's buttons start.
#pragma once

#include "apps/cli/window/background_job.hpp"
#include "io/editing/draft.hpp"

namespace simrob::host {

/// Runs `spec` with the edits on the seeds from 1 to `count`.
BackgroundJob::Work seeds_job(RunSpec spec, const ScenarioDraft& edited, std::size_t count);

/// As `simrob grade --practice --no-sandbox`: the window runs this controller unconfined anyway. A failure in
/// `scenario_at_hand` is one that the window can show without opening another scenario.
BackgroundJob::Work marking_job(const std::string& assignment, const std::filesystem::path& controller,
                                const std::filesystem::path& scenario_at_hand, const std::filesystem::path& out);

}  // namespace simrob::host
