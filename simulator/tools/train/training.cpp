#include "tools/train/training.hpp"

#include <numeric>
#include <set>

#include "core/model/parallel.hpp"
#include "tools/train/gradient.hpp"

namespace simrob::host::training {
namespace {

constexpr jordan::Index hidden_units = 96;
constexpr jordan::Index note_units = 32;

/// A step's sequences are always split alike, so that its sums do not depend on the number of threads.
constexpr std::size_t batches_in_a_step = 2;
constexpr std::size_t sequences_in_a_batch = 12;

/// A prime, so that they come from every scenario.
constexpr std::size_t held_out_every = 11;

Gradient evaluate_batches(const jordan::Weights& weights, const std::vector<std::vector<const Sequence*>>& batches,
                          Wanted wanted, std::size_t jobs) {
    std::vector<Gradient> parts(batches.size());
    in_parallel(batches.size(), jobs, [&](std::size_t i) { parts[i] = evaluate(weights, batches[i], wanted); });
    Gradient sum{.gradient = jordan::zero_layers(weights.net.shape)};
    for (const Gradient& part : parts) {
        sum.loss += part.loss;
        sum.ticks += part.ticks;
        for (std::size_t layer = 0; wanted == Wanted::gradient && layer < sum.gradient.size(); ++layer) {
            sum.gradient[layer].weights += part.gradient[layer].weights;
            sum.gradient[layer].bias += part.gradient[layer].bias;
        }
    }
    return sum;
}

}  // namespace

Training::Training(const TrainingPlan& plan, jordan::Layout layout, const std::vector<Sequence>& recorded,
                   Rollouts* rollouts, std::size_t jobs, std::function<void()> on_step)
    : state{.weights = {.layout = std::move(layout)}},
      plan_(plan),
      rollouts_(rollouts),
      jobs_(jobs),
      on_step_(std::move(on_step)),
      random_(plan.seed, "training") {
    add_sequences(recorded);
}

void Training::resume(TrainingState earlier) {
    earlier.weights.layout = state.weights.layout;
    state = std::move(earlier);
    // The random stream must be where those rounds left it.
    untrained_net(state.weights.net.shape, random_);
    for (const RoundResult& round : state.rounds) {
        for (std::size_t step = 0; step < plan_.steps; ++step) {
            draw_batches(round.sequences - (round.sequences + held_out_every - 2) / held_out_every);
        }
    }
}

void Training::run_round() {
    if (rollouts_ != nullptr) collect_rollouts();
    if (state.rounds.empty()) create_net();
    RoundResult result{.sequences = state.training.size() + state.held_out.size(),
                       .training_loss = fit(),
                       .validation_loss = validate()};
    if (rollouts_ != nullptr) {
        result.trials = plan_.trials;
        result.passes = test();
    }
    state.rounds.push_back(result);
}

/// Far above the seeds that people type, so that those are fresh.
std::uint64_t Training::episode_seed(std::size_t number) const {
    return 1'000'000'000 * (plan_.seed + 1) + number;
}

void Training::collect_rollouts() {
    std::vector<Sequence> sequences(plan_.episodes);
    in_parallel(sequences.size(), jobs_, [&](std::size_t i) {
        const std::uint64_t seed = episode_seed(plan_.trials + state.rounds.size() * plan_.episodes + i);
        sequences[i] = state.rounds.empty() ? rollouts_->demonstrate(seed, state.weights.layout)
                                            : rollouts_->practise(seed, state.weights);
    });
    add_sequences(sequences);
}

/// Holds out the second sequence, and then one now and then.
void Training::add_sequences(const std::vector<Sequence>& sequences) {
    constexpr jordan::Index longest = 3000;  // ticks; a step holds all of its sequences in memory
    const jordan::Index senses = jordan::Senses(state.weights.layout).count();
    for (const Sequence& sequence : sequences) {
        for (jordan::Index first = 0; first < sequence.length(); first += longest) {
            const jordan::Index end = std::min(first + longest, sequence.length());
            const bool is_held_out = (state.training.size() + state.held_out.size()) % held_out_every == 1;
            (is_held_out ? state.held_out : state.training)
                .push_back({{sequence.senses.begin() + first * senses, sequence.senses.begin() + end * senses},
                            {sequence.labels.begin() + first, sequence.labels.begin() + end}});
        }
    }
}

void Training::create_net() {
    std::set<std::string> states;
    for (const Sequence& sequence : state.training) {
        for (const Sequence::Label& label : sequence.labels) {
            states.insert(label.state);
            state.weights.top_speed = std::max(state.weights.top_speed, std::abs(label.speed));
        }
    }
    constexpr std::size_t most_states = 100;
    if (state.weights.top_speed == 0)
        throw InputError(
            {}, "the robot is never told to move in these examples; give other examples, or another --teacher");
    if (states.size() > most_states)
        throw InputError({}, "the teacher reports over 100 different states; let it report numbers as values instead");
    state.weights.states.assign(states.begin(), states.end());
    const jordan::Shape shape{jordan::Senses(state.weights.layout).count(), hidden_units, std::ssize(states),
                              note_units};
    state.weights.net = untrained_net(shape, random_);
    state.momentum = no_momentum(shape);
}

/// From the first `sequences` of those for training.
std::vector<std::vector<const Sequence*>> Training::draw_batches(std::size_t sequences) {
    std::vector<std::vector<const Sequence*>> batches(batches_in_a_step);
    for (std::vector<const Sequence*>& batch : batches) {
        while (batch.size() < std::min(sequences_in_a_batch, sequences)) {
            // Later sequences are nearer to how the net now drives, and have been used less.
            const double place = rollouts_ != nullptr ? std::sqrt(random_.uniform()) : random_.uniform();
            batch.push_back(&state.training[static_cast<std::size_t>(place * static_cast<double>(sequences))]);
        }
    }
    return batches;
}

double Training::fit() {
    Gradient sum;
    for (std::size_t step = 0; step < plan_.steps; ++step) {
        const std::vector<std::vector<const Sequence*>> batches = draw_batches(state.training.size());
        const Gradient gradient = evaluate_batches(state.weights, batches, Wanted::gradient, jobs_);
        // The steps shrink to nothing over the whole training.
        const double done = static_cast<double>(state.rounds.size() * plan_.steps + step) /
                            static_cast<double>(plan_.rounds * plan_.steps);
        descend(state.momentum, state.weights.net.layers, gradient.gradient, static_cast<float>(1 - done));
        sum.loss += gradient.loss;
        sum.ticks += gradient.ticks;
        on_step_();
    }
    return sum.loss / sum.ticks;
}

double Training::validate() const {
    std::vector<std::vector<const Sequence*>> batches;
    for (const Sequence& sequence : state.held_out) {
        if (batches.empty() || batches.back().size() == sequences_in_a_batch) batches.emplace_back();
        batches.back().push_back(&sequence);
    }
    const Gradient gradient = evaluate_batches(state.weights, batches, Wanted::loss, jobs_);
    return batches.empty() ? std::nan("") : gradient.loss / gradient.ticks;
}

std::size_t Training::test() {
    std::atomic<std::size_t> passes = 0;
    in_parallel(plan_.trials, jobs_,
                [&](std::size_t i) { passes += rollouts_->passes(episode_seed(i), state.weights) ? 1 : 0; });
    return passes;
}

}  // namespace simrob::host::training
