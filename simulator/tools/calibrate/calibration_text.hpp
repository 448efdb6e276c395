// A calibration for people, for programs, and as a robot file.
#pragma once

#include "tools/calibrate/calibration.hpp"

namespace simrob::host::calibration {

/// The first line of every robot file that is written, by which it is known again.
inline constexpr std::string_view robot_file_heading = "# Written by simrob calibrate.";

/// The corrections, the residuals and the notes.
std::string as_report(const Calibration& calibration);

/// It extends `original`, a bundled name or a path from the new file's folder, and has the report as a comment.
std::string as_robot_file(const Calibration& calibration, const std::string& original);

/// With the robot file's `text`, and the `file` that it was written to, which may be empty.
std::string as_json(const Calibration& result, const std::filesystem::path& file, const std::string& text);

}  // namespace simrob::host::calibration
