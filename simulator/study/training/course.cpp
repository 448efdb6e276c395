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
    : weights{.layout = std::move(layout)},
      syllabus_(syllabus),
      school_(school),
      jobs_(jobs),
      on_step_(std::move(on_step)),
      random_(syllabus.seed, "training") {
    file(recorded);
}

RoundResult Course::run_round() {
    if (school_ != nullptr) gather();
    if (round_ == 0) create_net();
    RoundResult result{
        .lessons = training_.size() + held_out_.size(), .training_loss = fit(), .validation_loss = validate()};
    if (school_ != nullptr) {
        result.trials = syllabus_.trials;
        result.passes = test();
    }
    ++round_;
    return result;
}

/// Far above the seeds that people type, so that those are fresh.
std::uint64_t Course::episode_seed(std::size_t number) const {
    return 1'000'000'000 * (syllabus_.seed + 1) + number;
}

void Course::gather() {
    std::vector<Lesson> lessons(syllabus_.episodes);
    in_parallel(lessons.size(), jobs_, [&](std::size_t i) {
        const std::uint64_t seed = episode_seed(syllabus_.trials + round_ * syllabus_.episodes + i);
        lessons[i] = round_ == 0 ? school_->demonstrate(seed, weights.layout) : school_->practise(seed, weights);
    });
    file(lessons);
}

/// Holds out the second lesson, and then one in eleven: a prime, so that they come from every scenario.
void Course::file(const std::vector<Lesson>& lessons) {
    constexpr jordan::Index longest = 3000;  // ticks; a step holds all of its lessons in memory
    const jordan::Index senses = jordan::Senses(weights.layout).count();
    for (const Lesson& lesson : lessons) {
        for (jordan::Index first = 0; first < lesson.length(); first += longest) {
            const jordan::Index end = std::min(first + longest, lesson.length());
            const bool is_held_out = (training_.size() + held_out_.size()) % 11 == 1;
            (is_held_out ? held_out_ : training_)
                .push_back({{lesson.senses.begin() + first * senses, lesson.senses.begin() + end * senses},
                            {lesson.answers.begin() + first, lesson.answers.begin() + end}});
        }
    }
}

void Course::create_net() {
    std::set<std::string> states;
    for (const Lesson& lesson : training_) {
        for (const Lesson::Answer& answer : lesson.answers) {
            states.insert(answer.state);
            weights.top_speed = std::max(weights.top_speed, std::abs(answer.speed));
        }
    }
    constexpr std::size_t most_states = 100;
    if (weights.top_speed == 0)
        throw InputError({}, "the robot is never told to move in these examples; give others, or another --teacher");
    if (states.size() > most_states)
        throw InputError({}, "the teacher reports over 100 different states; let it report figures as values instead");
    weights.states.assign(states.begin(), states.end());
    const jordan::Shape shape{jordan::Senses(weights.layout).count(), hidden_units, std::ssize(states), note_units};
    weights.net = untrained_net(shape, random_);
    descent_.emplace(shape);
}

double Course::fit() {
    Blame sum;
    for (std::size_t step = 0; step < syllabus_.steps; ++step) {
        std::vector<std::vector<const Lesson*>> shares(shares_in_a_step);
        for (std::vector<const Lesson*>& share : shares) {
            while (share.size() < std::min(lessons_in_a_share, training_.size())) {
                // Later lessons are nearer to how the net now drives, and have been used less.
                const double place = school_ != nullptr ? std::sqrt(random_.uniform()) : random_.uniform();
                share.push_back(&training_[static_cast<std::size_t>(place * static_cast<double>(training_.size()))]);
            }
        }
        const Blame blame = assess_shares(weights, shares, Wanted::gradient, jobs_);
        // The steps shrink to nothing over the whole course.
        const double done = static_cast<double>(round_ * syllabus_.steps + step) /
                            static_cast<double>(syllabus_.rounds * syllabus_.steps);
        descent_->step(weights.net.layers, blame.gradient, static_cast<float>(1 - done));
        sum.loss += blame.loss;
        sum.ticks += blame.ticks;
        on_step_();
    }
    return sum.loss / sum.ticks;
}

double Course::validate() const {
    std::vector<std::vector<const Lesson*>> shares;
    for (const Lesson& lesson : held_out_) {
        if (shares.empty() || shares.back().size() == lessons_in_a_share) shares.emplace_back();
        shares.back().push_back(&lesson);
    }
    const Blame blame = assess_shares(weights, shares, Wanted::loss, jobs_);
    return shares.empty() ? std::nan("") : blame.loss / blame.ticks;
}

std::size_t Course::test() {
    std::atomic<std::size_t> passes = 0;
    in_parallel(syllabus_.trials, jobs_,
                [&](std::size_t i) { passes += school_->passes(episode_seed(i), weights) ? 1 : 0; });
    return passes;
}

}  // namespace simrob::training
