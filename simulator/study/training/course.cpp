#include "study/training/course.hpp"

#include <numeric>
#include <set>

#include "study/parallel.hpp"
#include "study/training/gradient.hpp"

namespace simrob::training {
namespace {

constexpr jordan::Index hidden_units = 96;
constexpr jordan::Index note_units = 32;

/// A step's lessons are always split alike, so that its sums do not depend on the number of threads.
constexpr std::size_t shares_in_a_step = 2;
constexpr std::size_t lessons_in_a_share = 12;

/// A prime, so that they come from every scenario.
constexpr std::size_t held_out_every = 11;

Blame assess_shares(const jordan::Weights& weights, const std::vector<std::vector<const Lesson*>>& shares,
                    Wanted wanted, std::size_t jobs) {
    std::vector<Blame> parts(shares.size());
    in_parallel(shares.size(), jobs, [&](std::size_t i) { parts[i] = assess(weights, shares[i], wanted); });
    Blame sum{.gradient = jordan::zero_layers(weights.net.shape)};
    for (const Blame& part : parts) {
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

Course::Course(const Syllabus& syllabus, jordan::Layout layout, const std::vector<Lesson>& recorded,
               DrivingSchool* school, std::size_t jobs, std::function<void()> on_step)
    : state{.weights = {.layout = std::move(layout)}},
      syllabus_(syllabus),
      school_(school),
      jobs_(jobs),
      on_step_(std::move(on_step)),
      random_(syllabus.seed, "training") {
    file(recorded);
}

void Course::resume(CourseState earlier) {
    earlier.weights.layout = state.weights.layout;
    state = std::move(earlier);
    // The random stream must be where those rounds left it.
    untrained_net(state.weights.net.shape, random_);
    for (const RoundResult& round : state.rounds) {
        for (std::size_t step = 0; step < syllabus_.steps; ++step) {
            draw_shares(round.lessons - (round.lessons + held_out_every - 2) / held_out_every);
        }
    }
}

void Course::run_round() {
    if (school_ != nullptr) gather();
    if (state.rounds.empty()) create_net();
    RoundResult result{.lessons = state.training.size() + state.held_out.size(),
                       .training_loss = fit(),
                       .validation_loss = validate()};
    if (school_ != nullptr) {
        result.trials = syllabus_.trials;
        result.passes = test();
    }
    state.rounds.push_back(result);
}

/// Far above the seeds that people type, so that those are fresh.
std::uint64_t Course::episode_seed(std::size_t number) const {
    return 1'000'000'000 * (syllabus_.seed + 1) + number;
}

void Course::gather() {
    std::vector<Lesson> lessons(syllabus_.episodes);
    in_parallel(lessons.size(), jobs_, [&](std::size_t i) {
        const std::uint64_t seed = episode_seed(syllabus_.trials + state.rounds.size() * syllabus_.episodes + i);
        lessons[i] = state.rounds.empty() ? school_->demonstrate(seed, state.weights.layout)
                                          : school_->practise(seed, state.weights);
    });
    file(lessons);
}

/// Holds out the second lesson, and then one now and then.
void Course::file(const std::vector<Lesson>& lessons) {
    constexpr jordan::Index longest = 3000;  // ticks; a step holds all of its lessons in memory
    const jordan::Index senses = jordan::Senses(state.weights.layout).count();
    for (const Lesson& lesson : lessons) {
        for (jordan::Index first = 0; first < lesson.length(); first += longest) {
            const jordan::Index end = std::min(first + longest, lesson.length());
            const bool is_held_out = (state.training.size() + state.held_out.size()) % held_out_every == 1;
            (is_held_out ? state.held_out : state.training)
                .push_back({{lesson.senses.begin() + first * senses, lesson.senses.begin() + end * senses},
                            {lesson.answers.begin() + first, lesson.answers.begin() + end}});
        }
    }
}

void Course::create_net() {
    std::set<std::string> states;
    for (const Lesson& lesson : state.training) {
        for (const Lesson::Answer& answer : lesson.answers) {
            states.insert(answer.state);
            state.weights.top_speed = std::max(state.weights.top_speed, std::abs(answer.speed));
        }
    }
    constexpr std::size_t most_states = 100;
    if (state.weights.top_speed == 0)
        throw InputError({}, "the robot is never told to move in these examples; give others, or another --teacher");
    if (states.size() > most_states)
        throw InputError({}, "the teacher reports over 100 different states; let it report figures as values instead");
    state.weights.states.assign(states.begin(), states.end());
    const jordan::Shape shape{jordan::Senses(state.weights.layout).count(), hidden_units, std::ssize(states),
                              note_units};
    state.weights.net = untrained_net(shape, random_);
    state.momentum = no_momentum(shape);
}

/// From the first `lessons` of those for training.
std::vector<std::vector<const Lesson*>> Course::draw_shares(std::size_t lessons) {
    std::vector<std::vector<const Lesson*>> shares(shares_in_a_step);
    for (std::vector<const Lesson*>& share : shares) {
        while (share.size() < std::min(lessons_in_a_share, lessons)) {
            // Later lessons are nearer to how the net now drives, and have been used less.
            const double place = school_ != nullptr ? std::sqrt(random_.uniform()) : random_.uniform();
            share.push_back(&state.training[static_cast<std::size_t>(place * static_cast<double>(lessons))]);
        }
    }
    return shares;
}

double Course::fit() {
    Blame sum;
    for (std::size_t step = 0; step < syllabus_.steps; ++step) {
        const std::vector<std::vector<const Lesson*>> shares = draw_shares(state.training.size());
        const Blame blame = assess_shares(state.weights, shares, Wanted::gradient, jobs_);
        // The steps shrink to nothing over the whole course.
        const double done = static_cast<double>(state.rounds.size() * syllabus_.steps + step) /
                            static_cast<double>(syllabus_.rounds * syllabus_.steps);
        descend(state.momentum, state.weights.net.layers, blame.gradient, static_cast<float>(1 - done));
        sum.loss += blame.loss;
        sum.ticks += blame.ticks;
        on_step_();
    }
    return sum.loss / sum.ticks;
}

double Course::validate() const {
    std::vector<std::vector<const Lesson*>> shares;
    for (const Lesson& lesson : state.held_out) {
        if (shares.empty() || shares.back().size() == lessons_in_a_share) shares.emplace_back();
        shares.back().push_back(&lesson);
    }
    const Blame blame = assess_shares(state.weights, shares, Wanted::loss, jobs_);
    return shares.empty() ? std::nan("") : blame.loss / blame.ticks;
}

std::size_t Course::test() {
    std::atomic<std::size_t> passes = 0;
    in_parallel(syllabus_.trials, jobs_,
                [&](std::size_t i) { passes += school_->passes(episode_seed(i), state.weights) ? 1 : 0; });
    return passes;
}

}  // namespace simrob::training
