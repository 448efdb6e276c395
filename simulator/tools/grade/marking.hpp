// Marks a class, and adds it to a gradebook.
#pragma once

#include <functional>

#include "tools/grade/gradebook.hpp"

namespace simrob::host {

struct MarkingRequest {
    std::optional<Seeds> seeds;  ///< otherwise the gradebook's, or new ones
    bool is_practice = false;
    bool is_default_folder = false;  ///< which holds whatever assignment was marked last
};

/// Settles the exam's seeds and the submissions' names. Marks that were made under other rules are set aside if none
/// would be missed, and otherwise it throws InputError. Returns what to warn of.
std::vector<std::string> open_exam(Exam& exam, Gradebook& book, std::vector<Submission>& submissions,
                                   const MarkingRequest& request);

/// Told of each submission as it is ready, by one thread at a time, and whether its mark is new.
using MarkingProgress = std::function<void(const Submission&, bool)>;

/// Enters each mark as soon as it is made. Returns those of `submissions`, in their order. Throws Stopped if asked to.
std::vector<Mark> mark_class(const Exam& exam, const std::vector<Submission>& submissions, Gradebook& book,
                             std::size_t jobs, const std::filesystem::path& scratch, const std::stop_token& stop,
                             const MarkingProgress& progress);

/// What the lecturer should look at, of the marks that `mark_class` has returned.
std::vector<std::string> warnings_about(const std::vector<Mark>& marks, const std::vector<Submission>& submissions);

}  // namespace simrob::host
