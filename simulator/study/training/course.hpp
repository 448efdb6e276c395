// A whole training: rounds of gathering lessons, fitting the net to them, and testing it.
#pragma once

#include <functional>

#include "study/training/descent.hpp"
#include "study/training/school.hpp"

namespace simrob::training {

struct Syllabus {
    std::uint64_t seed = 1;
    std::size_t rounds = 0;
    // In each round:
    std::size_t episodes = 0;  ///< new lessons, if there is a school
    std::size_t steps = 0;     ///< of descent
    std::size_t trials = 0;    ///< episodes without help, if there is a school
};

struct RoundResult {
    std::size_t lessons = 0;  ///< so far, those held out included
    double training_loss = 0;
    double validation_loss = 0;  ///< NaN if there was too little to hold any out
    std::size_t trials = 0;
    std::size_t passes = 0;
};

/// All that one round leaves for the next.
struct CourseState {
    jordan::Weights weights;
    std::vector<RoundResult> rounds;
    Momentum momentum;
    std::vector<Lesson> training;
    std::vector<Lesson> held_out;
};

/// The same examples and syllabus give the same weights, with any number of `jobs`.
class Course {
public:
    /// `school` may be null, and otherwise must outlive it. `on_step` is called after each step of descent.
    Course(const Syllabus& syllabus, jordan::Layout layout, const std::vector<Lesson>& recorded, DrivingSchool* school,
           std::size_t jobs, std::function<void()> on_step);

    /// Goes on from a state that the same course has had.
    void resume(CourseState earlier);
    void run_round();

    CourseState state;

private:
    void gather();
    void file(const std::vector<Lesson>& lessons);
    void create_net();
    std::vector<std::vector<const Lesson*>> draw_shares(std::size_t lessons);
    double fit();
    double validate() const;
    std::size_t test();
    std::uint64_t episode_seed(std::size_t number) const;

    Syllabus syllabus_;
    DrivingSchool* school_;
    std::size_t jobs_;
    std::function<void()> on_step_;
    RandomStream random_;
};

}  // namespace simrob::training
