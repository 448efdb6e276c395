// Marks a class: unpacks, builds and runs each submission apart from the others.
#pragma once

#include <functional>

#include "study/grading/mark.hpp"

namespace simrob {

/// What every submission is put through.
struct Exam {
    Assignment assignment;
    Seeds seeds;
    Toolkit toolkit;
};

/// The marks are in the order of the submissions, and do not depend on `jobs`. Their evidence is left in `scratch`.
/// `on_marked` is called for each as it is ready, by one thread at a time. Throws Stopped if asked to stop.
std::vector<Mark> mark_class(const Exam& exam, const std::vector<Submission>& submissions, std::size_t jobs,
                             const std::filesystem::path& scratch, const std::stop_token& stop,
                             const std::function<void(const Mark&)>& on_marked);

}  // namespace simrob
