// Threads that share out a loop. (Embree confines TBB to one thread for the whole process, so TBB cannot do this.)
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace simrob::host {

/// What one thread writes to should share none with another's. Bytes.
inline constexpr std::size_t cache_line = 64;

/// How many this process may run on.
std::size_t usable_cores();

class ThreadTeam {
public:
    /// The thread that calls `share` is one of them, so a team of one starts no other.
    explicit ThreadTeam(std::size_t size);
    ~ThreadTeam();

    std::size_t size() const { return size_; }

    using Job = std::function<void(std::size_t item, std::size_t member)>;
    /// Does the job for each item below `count`, and waits for all. Any member may get any item. After an exception
    /// some may be left undone, and that of the lowest item is thrown here.
    void share(std::size_t count, const Job& job);

private:
    struct Helpers;

    std::size_t size_;
    std::unique_ptr<Helpers> helpers_;
};

}  // namespace simrob::host
