// Which files controllers open, so that a batch can tell when its results are out of date.
//
// Workers append to it: 'r' or 'w' for reading or writing, the absolute path, and a zero byte.
#pragma once

#include <filesystem>
#include <set>

#include "runtime/platform/descriptor.hpp"

namespace simrob::host {

inline constexpr int open_log_descriptor = 5;                        // in the worker
inline constexpr const char* open_log_variable = "SIMROB_OPEN_LOG";  // is set if there is one

struct OpenedFiles {
    std::set<std::filesystem::path> read;  ///< or sought in vain
    std::set<std::filesystem::path> written;
};

class OpenLog {
public:
    OpenLog();

    int descriptor() const { return file_.get(); }
    /// Since the last call. Call it while no worker runs.
    OpenedFiles take();

private:
    std::string take_bytes();

    Descriptor file_;
};

}  // namespace simrob::host
