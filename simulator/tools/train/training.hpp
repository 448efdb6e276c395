// A whole training: rounds of gathering sequences, fitting the net to them, and testing it.
#pragma once

#include <functional>

#include "tools/train/descent.hpp"
#include "tools/train/rollouts.hpp"

namespace simrob::host::training {

struct TrainingPlan {
    std::uint64_t seed = 1;
    std::size_t rounds = 0;
    // In each round:
    std::size_t episodes = 0;  ///< new sequences, if there are rollouts
    std::size_t steps = 0;     ///< of descent
    std::size_t trials = 0;    ///< episodes without help, if there are rollouts
};

struct RoundResult {
    std::size_t sequences = 0;  ///< so far, those held out included
    double training_loss = 0;
    double validation_loss = 0;  ///< NaN if there was too little to hold any out
    std::size_t trials = 0;
    std::size_t passes = 0;
};

/// All that one round leaves for the next.
struct TrainingState {
    jordan::Weights weights;
    std::vector<RoundResult> rounds;
    Momentum momentum;
    std::vector<Sequence> training;
    std::vector<Sequence> held_out;
};

/// The same examples and plan give the same weights, with any number of `jobs`.
class Training {
public:
    /// `rollouts` may be null, and otherwise must outlive it. `on_step` is called after each step of descent.
    Training(const TrainingPlan& plan, jordan::Layout layout, const std::vector<Sequence>& recorded, Rollouts* rollouts,
             std::size_t jobs, std::function<void()> on_step);

    /// Goes on from a state that the same training has had.
    void resume(TrainingState earlier);
    void run_round();

    TrainingState state;

private:
    void collect_rollouts();
    void add_sequences(const std::vector<Sequence>& sequences);
    void create_net();
    std::vector<std::vector<const Sequence*>> draw_batches(std::size_t sequences);
    double fit();
    double validate() const;
    std::size_t test();
    std::uint64_t episode_seed(std::size_t number) const;

    TrainingPlan plan_;
    Rollouts* rollouts_;
    std::size_t jobs_;
    std::function<void()> on_step_;
    RandomStream random_;
};

}  // namespace simrob::host::training
