// The parts of the SDK that an assignment can forbid, because they would do its work.
#pragma once

#include "core/model/value.hpp"
#include "runtime/platform/sandbox.hpp"

namespace simrob::host {

/// One name, or a list of them.
std::vector<std::string> read_part_names(const Value& names);

/// Python can then neither import them, nor read their libraries.
void hide_parts(const std::vector<std::string>& parts, const std::filesystem::path& prefix, Sandbox& sandbox);

/// Throws BuildFailure if a C or C++ file in the folder includes a header of one of them.
void refuse_forbidden_headers(const std::vector<std::string>& parts, const std::filesystem::path& folder);

}  // namespace simrob::host
