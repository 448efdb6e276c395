// A process and all that descend from it, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

namespace simrob::host {

struct TaskStatus {
    char state = 0;  ///< 'R' if it runs or could, 'D' if it waits for a disk
    pid_t parent = 0;
    double cpu_time = 0;     ///< s, of its whole process and the children that it has waited for
    std::uint64_t born = 0;  ///< in clock ticks since the machine started
};

/// Of a process or a thread. Nothing if it is gone.
std::optional<TaskStatus> status_of(pid_t task);
std::vector<pid_t> threads_of(pid_t process);

class ProcessTree {
public:
    explicit ProcessTree(pid_t root) : root_(root) {}

    /// One generation after another, and in each the oldest first.
    std::vector<pid_t> processes();
    std::vector<pid_t> threads();

private:
    pid_t root_;
    std::set<pid_t> outsiders_;  ///< at the last look; they need not be read again
};

}  // namespace simrob::host
