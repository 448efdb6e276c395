// One episode of one submission.
#pragma once

#include <map>
#include <stop_token>

#include "tools/grade/exam.hpp"

namespace simrob::host {

inline constexpr const char* run_picture_name = "run.svg";

struct Trial {
    /// `overran` is past a limit of the whole episode. `aborted` is an end that may be no fault of the student's.
    enum class Outcome { skipped, success, failure, controller_error, overran, aborted };

    std::size_t scenario = 0;  ///< as Assignment::scenarios
    std::uint64_t seed = 0;
    Outcome outcome = Outcome::skipped;
    std::string reason;
    std::map<std::string, double> metrics;  ///< those that have a value
    std::string messages;                   ///< what the run and the controller printed
    std::map<std::string, std::string>
        pictures;  ///< files by their names: the run from above, and each camera's last image

    bool passed() const { return outcome == Outcome::success; }
};

std::string_view name_of(Trial::Outcome outcome);

/// The command that shows this episode.
std::vector<std::string> trial_command(const Trial& trial, const std::filesystem::path& controller, const Exam& exam);

/// A submission that is ready to run.
struct ReadySubmission {
    std::filesystem::path files;       ///< the folder of which each episode gets a copy
    std::filesystem::path controller;  ///< within that
    std::filesystem::path build;       ///< where it was built, which it may read
};

/// Runs it in a folder of its own under `scratch`, and fills in the result. Unless `recording` is empty, an episode
/// that does not pass leaves its recording there.
void run_trial(Trial& trial, const Exam& exam, const ReadySubmission& entrant, const std::filesystem::path& scratch,
               const std::filesystem::path& recording, const std::stop_token& stop);

}  // namespace simrob::host
