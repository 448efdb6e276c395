// A student's copy of an assignment: how it is made, and how it is known again.
#pragma once

#include "tools/grade/assignment.hpp"
#include "tools/starter/starter.hpp"

namespace simrob::host {

/// Its file. A bare name would be ambiguous beside a student's copy.
Value bundled_assignment(const std::string& name);

/// `name` is a bundled name or a path.
Assignment load_assignment(const Value& name);

StarterRequest request_for_lab(const Value& assignment_name, const std::string& folder);

/// The assignment whose file is this one; or the one in this file's folder, if that has the file among its scenarios.
std::optional<Assignment> lab_of(const std::filesystem::path& file);
/// Its place among Assignment::scenarios.
std::optional<std::size_t> find_scenario(const Assignment& assignment, const std::filesystem::path& file);

}  // namespace simrob::host
