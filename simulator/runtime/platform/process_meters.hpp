// The time and memory that another process uses, by the kernel's account.
#pragma once

#include <chrono>

#include "runtime/platform/process_tree.hpp"

namespace simrob::host {

struct MemoryUse {
    double resident = 0;  ///< bytes
    double data = 0;      ///< bytes that it may write to
};

MemoryUse memory_of(ProcessId process);

/// The time that a process and its descendants take, however busy the machine is. That is their CPU time, and the time
/// for which they all sleep or block while we wait for them. Times are in seconds.
class UsageClock {
public:
    static constexpr double slice = 0.02;

    explicit UsageClock(ProcessId root) : tree(root) {}

    struct Wait {
        double cpu = 0;
        double asleep = 0;
        double wall = 0;  ///< but for the time in which we were suspended
    };

    /// It costs nothing, and neither does a wait that is shorter than a slice.
    void begin_wait();
    /// Call at least once a slice. `own_fault` is the share of their sleep since the last call that counts: less than 1
    /// if they may have been waiting for us.
    const Wait& follow_wait(double own_fault);

    /// Since they started.
    double total() { return measure().cpu + asleep_; }

    ProcessTree tree;

private:
    using Clock = std::chrono::steady_clock;

    struct Reading {
        double cpu = 0;
        double awake = 0;       ///< running or queuing for a processor, summed over the threads that are left
        double sleepiness = 1;  ///< how much of the rest counts, by what they are doing now
    };
    Reading measure();

    Clock::time_point read_at_;
    std::optional<Reading> last_;  ///< in this wait
    double own_fault_ = 1;         ///< the least since then
    Wait wait_;
    double asleep_ = 0;
};

/// The share that counts of a delay which a busy machine may have caused. It is not 0, so that every hang ends.
inline constexpr double doubtful_share = 0.1;

}  // namespace simrob::host
