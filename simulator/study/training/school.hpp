// Episodes in which a teacher shows what to do, a pupil practises, or the pupil is tested.
#pragma once

#include <mutex>

#include "control/hosting.hpp"
#include "formats/scenario_file.hpp"
#include "study/training/lesson.hpp"

namespace simrob::training {

/// The teacher is the controller of each scenario's first robot. Episodes may run on several threads at once.
class DrivingSchool {
public:
    /// `library` must outlive it.
    DrivingSchool(const std::vector<std::string>& scenarios, const Overrides& overrides, Library& library,
                  Hosting hosting);

    /// That of the first scenario's robot.
    jordan::Layout layout();
    /// Starts an episode of each scenario, so that mistakes show at once. Returns warnings.
    std::vector<std::string> check(const jordan::Layout& layout);

    // Seeds take turns among the scenarios.
    Lesson demonstrate(std::uint64_t seed, const jordan::Layout& layout) { return teach(seed, layout, nullptr); }
    /// The pupil drives, and the lesson holds what the teacher would have done.
    Lesson practise(std::uint64_t seed, const jordan::Weights& pupil) { return teach(seed, pupil.layout, &pupil); }
    /// Whether the pupil meets the scenario's task, or without a task finishes, with no help.
    bool passes(std::uint64_t seed, const jordan::Weights& pupil);

private:
    struct Drive;

    std::unique_ptr<Drive> start(std::uint64_t seed, const jordan::Layout& layout, bool has_teacher);
    Lesson teach(std::uint64_t seed, const jordan::Layout& layout, const jordan::Weights* pupil);

    std::vector<std::string> names_;
    std::vector<ScenarioFile> scenarios_;
    Library& library_;
    Hosting hosting_;
    std::mutex starting_;  ///< the library serves one thread at a time
};

}  // namespace simrob::training
