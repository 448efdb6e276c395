// Limits on one piece of work in a program of ours. They bind the whole process, so the library never sets them.
#pragma once

#include <cstdint>

#include "runtime/platform/child_process.hpp"

namespace simrob::host {

/// While it exists, allocations beyond the limit fail, and the process is killed when the time is up.
class WorkLimit {
public:
    /// `bytes` are beyond those in use. `seconds` are of processor time, so that a busy machine changes nothing.
    WorkLimit(std::uint64_t bytes, std::uint64_t seconds);
    WorkLimit(const WorkLimit&) = delete;
    WorkLimit& operator=(const WorkLimit&) = delete;
    ~WorkLimit();

    /// Whether a process ended because its time was up.
    static bool has_killed(const ProcessEnd& end);

private:
    std::uint64_t earlier_bytes_ = 0;
};

}  // namespace simrob::host
