// The jobs that the window's buttons start.
#pragma once

#include "apps/cli/window/background_job.hpp"
#include "io/editing/draft.hpp"

namespace simrob::host {

/// Runs `spec` with the edits on the seeds from 1 to `count`.
BackgroundJob::Work seeds_job(RunSpec spec, const ScenarioDraft& edited, std::size_t count);

struct PracticeRequest {
    std::filesystem::path assignment;
    std::filesystem::path controller;
    std::filesystem::path scenario_at_hand;  ///< the window can show a failure in it without opening another
    std::filesystem::path out;               ///< as GradingRequest::out
    bool ignores_params = false;             ///< the window gives the controller values, which the lecturer will not
};

/// As `simrob grade --practice --no-sandbox`: the window runs this controller unconfined anyway.
BackgroundJob::Work marking_job(PracticeRequest request);

}  // namespace simrob::host
