// From recordings and scenarios to a file of weights, going on from a checkpoint if there is one.
#pragma once

#include "io/results/messages.hpp"
#include "tools/train/training.hpp"

namespace simrob::host::training {

struct Request {
    TrainingPlan plan;
    std::vector<std::string> recordings;
    std::vector<std::string> scenarios;  ///< these or the recordings may be empty, but not both
    RunSpec changes;                     ///< for the episodes of each scenario
    std::size_t jobs = 1;
    std::string out;      ///< the weights; the page and the checkpoint go beside them
    std::string command;  ///< that repeats the training, to be kept with the weights
    /// Stands for all that the training depends on. It is called once the scenarios have been read.
    std::function<std::string()> key;
};

/// In steps of descent.
struct StepProgress {
    std::function<void(std::size_t total, std::size_t earlier)> start;
    std::function<void(std::size_t done)> step;  ///< not counting the earlier ones
};

struct TrainedNet {
    std::vector<RoundResult> rounds;
    std::string page;  ///< the path of the learning curve
};

TrainedNet train_net(const Request& request, Workspace& workspace, const StepProgress& progress,
                     const Messages& messages);

std::string round_in_words(const RoundResult& round);

}  // namespace simrob::host::training
