// Builds a submission's controller, in the sandbox.
#pragma once

#include <stop_token>

#include "tools/grade/assignment.hpp"
#include "tools/grade/controller_choice.hpp"
#include "tools/grade/toolchain.hpp"

namespace simrob::host {

struct BuiltController {
    std::filesystem::path file;  ///< a .so or a .py, among the student's other files
    std::string warnings;
    Paths doubtful;  ///< sources that could not all be linked, so that the linker chose among them
};

/// Works on a copy of `sources` in `folder`, which it makes. Throws BuildFailure or NeedsLecturer, and SystemError if
/// the machine lacks a compiler or the SDK.
BuiltController build_controller(const EntryPoint& entry, const std::filesystem::path& sources,
                                 const std::filesystem::path& folder, const Toolchain& toolchain,
                                 const GradingLimits& limits, const std::stop_token& stop);

}  // namespace simrob::host
