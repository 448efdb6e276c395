// A submission's results, and the points that the rubric gives for them.
#pragma once

#include "tools/grade/submission.hpp"
#include "tools/grade/trial.hpp"

namespace simrob::host {

// What the evidence of a failure is called.
inline constexpr const char* recording_name = "failure.db";
inline constexpr const char* controller_folder_name = "controller";

struct Mark {
    enum class Status { rejected, build_failed, ran, needs_lecturer };

    Submission submission;
    Status status = Status::rejected;
    std::string problem;  ///< why it did not run, or what the lecturer has to settle
    std::string ran;      ///< the name of the student's file
    std::string build_warnings;
    std::vector<Trial> trials;       ///< by scenario, then by seed; none unless it ran
    std::vector<double> points;      ///< as Assignment::rubric
    std::vector<std::string> flags;  ///< what the lecturer should know of its origin
    std::uint64_t likeness = 0;      ///< the same for submissions with the same code; 0 for none, or only the starter
    std::uint64_t work = 0;          ///< a digest of its files
    std::uint64_t conditions = 0;    ///< and of how it was marked

    struct Earlier {
        std::string path;
        std::uint64_t work = 0;
        double points = 0;
    };
    std::vector<Earlier> replaced;  ///< the marks that this student has had, oldest first

    std::filesystem::path evidence;       ///< a folder to be copied beside the feedback
    std::optional<std::size_t> pictured;  ///< the trial whose pictures that holds
    std::vector<std::string> pictures;    ///< and their names

    // Kept for the first failure, if there is one.
    std::filesystem::path controller;  ///< relative to the evidence
    bool has_recording = false;        ///< not if the episode never started

    bool has_points() const { return status != Status::needs_lecturer; }
    /// A platform is told nothing of work that could not be tried.
    bool is_uploaded() const { return has_points() && status != Status::rejected; }
    double total() const;
    std::size_t passes() const;
    const Trial* first_failure() const;
    /// One printable line on what went wrong first; empty if nothing did.
    std::string note() const;
};

/// What one run of grading comes to.
struct ClassMarks {
    Assignment assignment;
    Seeds seeds;
    std::string sandbox;                ///< the name of its kind
    std::filesystem::path folder;       ///< of the gradebook
    std::vector<Mark> marks;            ///< of the submissions that were given, in their order
    std::vector<std::string> warnings;  ///< what the lecturer should look at
};

inline std::filesystem::path feedback_file(const std::filesystem::path& gradebook, const Submission& submission) {
    return gradebook / "feedback" / submission.name / "feedback.txt";
}

std::string_view name_of(Mark::Status status);

/// To two decimals. An episode that did not pass earns nothing for its metrics.
double points_for(const Criterion& criterion, const std::vector<Trial>& trials);

}  // namespace simrob::host
