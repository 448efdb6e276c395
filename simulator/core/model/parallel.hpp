// Shares work out among the threads of the process's one pool, which is oneTBB's.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace simrob::host {

/// What one thread writes to should share none with another's. Bytes.
inline constexpr std::size_t cache_line = 64;

/// How many this process may run on.
std::size_t usable_cores();

/// Runs loops on at most so many threads. The calling thread is one of them, so a group of one uses no other.
class ThreadGroup {
public:
    explicit ThreadGroup(std::size_t size);
    ~ThreadGroup();

    std::size_t size() const { return size_; }

    /// `slot` is below the group's size, and no two jobs have the same at once.
    using Job = std::function<void(std::size_t item, std::size_t slot)>;
    // Each does the job for all items below `count`, and waits. After an exception some may be left undone, and that
    // of the lowest item is thrown here.
    /// For many short jobs, again and again: a thread gets the items that its cache holds from last time.
    void for_each(std::size_t count, const Job& job);
    /// For long jobs: they start in order.
    void for_each_in_order(std::size_t count, const Job& job);

private:
    struct Threads;

    std::size_t size_;
    std::unique_ptr<Threads> threads_;
};

/// ThreadGroup::for_each_in_order, for one loop.
inline void in_parallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t item)>& job) {
    ThreadGroup(threads).for_each_in_order(count, [&](std::size_t item, std::size_t /*slot*/) { job(item); });
}

}  // namespace simrob::host
