// The files of an unpacked submission.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace simrob::host {

using Paths = std::vector<std::filesystem::path>;

/// Hidden, or made by a tool.
bool is_clutter(const std::string& name);
/// A report, slides or a video, which no controller needs and which may be large.
bool is_document(const std::filesystem::path& file);
/// C or C++, but no header.
bool is_compiled_file(const std::filesystem::path& file);
bool is_header_file(const std::filesystem::path& file);
/// Either of those, or Python.
bool is_source_file(const std::filesystem::path& file);
bool has_extension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions);

/// The plain files, the shallowest first and otherwise by name. CMake's own trial programs are left out.
Paths files_in(const std::filesystem::path& folder);

/// Empty if it cannot be read.
std::string content_of(const std::filesystem::path& file);
/// The same for two files that differ only in spaces, line ends or encoding. plugins/CMakeLists.txt computes it too.
std::uint64_t likeness_of(const std::filesystem::path& file);

}  // namespace simrob::host
