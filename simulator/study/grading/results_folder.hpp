// The folder of marks and feedback. Each file in it is replaced in one step.
#pragma once

#include "study/grading/grader.hpp"

namespace simrob {

/// Relative to the results folder.
std::filesystem::path feedback_file(const Submission& submission);

/// Writes the feedback, and then seeds.txt, marks.xml and marks.csv. Throws SystemError.
void write_results(const Exam& exam, const std::vector<Mark>& marks, const std::filesystem::path& folder);

}  // namespace simrob
