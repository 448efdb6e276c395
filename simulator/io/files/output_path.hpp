// Checks on where the user asks for a file to be written. Each InputError blames `asked_at`.
#pragma once

#include "core/model/errors.hpp"

namespace simrob::host {

void check_parent_folder(const std::filesystem::path& file, const Location& asked_at);

/// With any folders above it.
void make_folder(const std::filesystem::path& folder, const Location& asked_at);

/// At most `count` bytes, by which an earlier output is known again. Empty for what is no plain file.
std::string start_of_file(const std::filesystem::path& file, std::size_t count);

}  // namespace simrob::host
