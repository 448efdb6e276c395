// The results as texts: for the lecturer's spreadsheet, for a CI server, and for a student.
#pragma once

#include "tools/grade/mark.hpp"

namespace simrob::host {

/// By which Excel knows UTF-8.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string marks_as_csv(const Exam& exam, const std::vector<Mark>& marks);

/// As its gradebook imports them. Empty if no mark is for Canvas.
std::string marks_for_canvas(const Exam& exam, const std::vector<Mark>& marks);

/// A suite for each submission, with a case for its build and for each episode.
std::string marks_as_junit(const Exam& exam, const std::vector<Mark>& marks);

/// `folder` is where the mark's evidence will be.
std::string feedback_for(const Exam& exam, const Mark& mark, const std::filesystem::path& folder);

std::string class_as_text(const ClassMarks& result);
std::string class_as_json(const ClassMarks& result);

}  // namespace simrob::host
