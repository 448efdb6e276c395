// Runs a batch's missing episodes as a Slurm job array, each task with a store of its own.
#pragma once

#include "tools/batch/plan.hpp"

namespace simrob::host {

struct SlurmRequest {
    Words batch_command;  ///< whole, but for --out, --shard and -j
    Words sbatch_options;
    std::size_t tasks = 0;  ///< 0 for a number that suits the batch
};

/// Waits for the array and merges what it has made. If `go_on` says no meanwhile, the array is left running, and the
/// next call waits for it. Throws SystemError if Slurm fails, or leaves episodes undone.
void run_on_slurm(ResultStore& store, const BatchPlan& plan, const SlurmRequest& request,
                  const std::function<void(const std::string&)>& note, const std::function<bool()>& go_on);

}  // namespace simrob::host
