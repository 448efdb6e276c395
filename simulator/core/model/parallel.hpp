// Spreads independent jobs over threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace simrob::host {

/// Calls `job` with each index below `count`, starting them in order. After an exception no more are started, and it
/// is thrown again here once the others have ended.
template <typename Job>
void in_parallel(std::size_t count, std::size_t threads, const Job& job) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                job(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min(count, threads));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, work);
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }
}

}  // namespace simrob::host
