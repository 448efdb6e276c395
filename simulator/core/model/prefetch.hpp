// Asks the processor for memory ahead of its use. The state of hundreds of robots outgrows its caches.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/model/parallel.hpp"

namespace simrob::host {

/// With fewer bodies all stay in the caches, and asking only costs time.
inline constexpr std::size_t bodies_worth_prefetching = 150;

inline void prefetch_bytes(const void* start, std::size_t count) {
    for (std::size_t at = 0; at < count; at += cache_line) {
        __builtin_prefetch(static_cast<const char*>(start) + at);
        asm volatile("");  // GCC drops a loop that only prefetches
    }
}

void prefetch_object(const auto& object) {
    prefetch_bytes(&object, sizeof object);
}

/// The first kilobyte of each vector.
void prefetch_start(const auto&... vectors) {
    (prefetch_bytes(vectors.data(), std::min<std::size_t>(vectors.size() * sizeof *vectors.data(), 1024)), ...);
}

}  // namespace simrob::host
