// The names that Moodle and Canvas give to what students hand in.
#pragma once

#include <optional>

#include "tools/grade/submission.hpp"

namespace simrob::host {

struct PlatformName {
    Student student;
    std::string key;           ///< the same for all files of one student
    std::string file;          ///< as the student named it, but for Canvas's suffix; empty for Moodle's folder
    std::uint64_t upload = 0;  ///< Canvas counts files up
};

std::optional<PlatformName> parse_platform_name(const std::string& name);

/// Whether files of these names are a download. One student's `run_1_2_log.txt` must not pass for Canvas's.
bool is_download(const std::vector<std::string>& names);

/// "helper.py" for "helper-1.py", as Canvas names a file that is handed in again.
std::string without_canvas_suffix(const std::string& file);

}  // namespace simrob::host
