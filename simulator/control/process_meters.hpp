// The time and memory that another process uses, by the kernel's account.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cmath>

namespace simrob {

struct MemoryUse {
    double resident = 0;  ///< bytes
    double data = 0;      ///< bytes that it may write to
};

MemoryUse memory_of(pid_t process);

/// The time that a worker has had. Left out is what it spends queuing for a busy processor, with the host suspended,
/// or waiting for a pager to take its output.
class WorkerClock {
public:
    static constexpr int slice_ms = 20;

    explicit WorkerClock(pid_t worker) : worker_(worker) {}

    /// In seconds. Call it after each wait of up to one slice.
    double read();

private:
    pid_t worker_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    double waited_ = 0;
    double running_ = 0;  ///< at the last reading
    double queued_at_first_ = HUGE_VAL;
};

}  // namespace simrob
