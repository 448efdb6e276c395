// Turns an unpacked submission into a controller that `simrob run` takes.
#pragma once

#include <stop_token>

#include "study/grading/assignment.hpp"

namespace simrob {

/// What is built against, and run with.
struct Toolkit {
    /// `installation` holds bin/simrob and include/simrob.
    explicit Toolkit(std::filesystem::path installation);

    std::filesystem::path prefix;
    std::vector<std::string> eigen_flags;  ///< empty if Eigen is not installed
    bool has_ninja;
};

struct BuiltController {
    std::filesystem::path file;  ///< a .so, or a .py among the student's other files
    std::string warnings;
};

/// Builds what is in `sources`. Both that and all that is written lie within `scratch`.
/// Throws Unusable for the student's mistakes, and SystemError if the machine lacks a compiler or the SDK.
BuiltController build_controller(const std::filesystem::path& sources, const std::filesystem::path& scratch,
                                 const Toolkit& toolkit, const GradingLimits& limits, const std::stop_token& stop);

}  // namespace simrob
