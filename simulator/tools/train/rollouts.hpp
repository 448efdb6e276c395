// Episodes in which a teacher shows what to do, a learner practises, or the learner is tested.
#pragma once

#include <mutex>

#include "runtime/simulation/workspace.hpp"
#include "tools/train/sequence.hpp"

namespace simrob::host::training {

/// The teacher is the controller of each scenario's first robot. Episodes may run on several threads at once.
class Rollouts {
public:
    /// `changes` holds for each scenario. `workspace` must outlive it.
    Rollouts(std::vector<std::string> scenarios, RunSpec changes, Workspace& workspace);

    /// That of the first scenario's robot.
    jordan::Layout layout();
    /// Starts an episode of each scenario, so that mistakes show at once. Returns warnings.
    std::vector<std::string> check(const jordan::Layout& layout);

    // Seeds take turns among the scenarios.
    Sequence demonstrate(std::uint64_t seed, const jordan::Layout& layout) { return teach(seed, layout, nullptr); }
    /// The learner drives, and the sequence holds what the teacher would have done.
    Sequence practise(std::uint64_t seed, const jordan::Weights& learner) {
        return teach(seed, learner.layout, &learner);
    }
    /// Whether the learner meets the scenario's task, or without a task finishes, with no help.
    bool passes(std::uint64_t seed, const jordan::Weights& learner);

private:
    struct Drive;

    std::unique_ptr<Drive> start(std::uint64_t seed, const jordan::Layout& layout, bool has_teacher,
                                 std::vector<std::string>* warnings = nullptr);
    Sequence teach(std::uint64_t seed, const jordan::Layout& layout, const jordan::Weights* learner);

    std::vector<std::string> names_;
    RunSpec changes_;
    Workspace& workspace_;
    std::mutex starting_;  ///< its files serve one thread at a time
};

}  // namespace simrob::host::training
