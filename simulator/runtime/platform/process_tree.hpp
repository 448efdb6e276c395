// A process and all that descend from it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "runtime/platform/child_process.hpp"

namespace simrob::host {

struct TaskStatus {
    char state = 0;  ///< 'R' if it runs or could, 'D' if it waits for a disk
    ProcessId parent = 0;
    double cpu_time = 0;     ///< s, of its whole process and the children that it has waited for
    std::uint64_t born = 0;  ///< in clock ticks since the machine started
};

// These two are for Linux alone.
/// Of a process or a thread. Nothing if it is gone.
std::optional<TaskStatus> status_of(ProcessId task);
std::vector<ProcessId> threads_of(ProcessId process);

/// Unlike ChildProcess::wait, it leaves the process's figures to be read.
bool has_ended(ProcessId process);

/// Of this process.
bool is_being_debugged();

class ProcessTree {
public:
    explicit ProcessTree(ProcessId root) : root_(root) {}

    /// One generation after another, and in each the oldest first.
    std::vector<ProcessId> processes();

private:
    ProcessId root_;
    std::set<ProcessId> outsiders_;  ///< at the last look; they need not be read again
};

}  // namespace simrob::host
