// Where a bus's passengers sit and stand.
#pragma once

#include "core/people/transport/cabin.hpp"

namespace simrob::host {

inline constexpr double bus_floor = 0.35;  ///< m above the road

/// Along both sides from the back, and then down the aisle. The spaces along the sides are seats, if there is room.
inline CabinLayout bus_layout(const Vec3& size, std::size_t capacity) {
    constexpr double least_seat_pitch = 0.6;  // m
    CabinLayout layout{.turn = 1.5};
    const std::size_t rows = (capacity + 2) / 3;
    for (std::size_t i = 0; i < capacity; ++i) {
        const bool is_aisle = i >= 2 * rows;
        const std::size_t row = is_aisle ? i - 2 * rows : i / 2;
        const double left = is_aisle ? 0 : i % 2 == 0 ? 0.3 : -0.3;
        layout.spaces.emplace_back(size.x() * (0.7 * static_cast<double>(row) / static_cast<double>(rows) - 0.42),
                                   left * size.y(), bus_floor);
    }
    if (0.7 * size.x() >= least_seat_pitch * static_cast<double>(rows)) layout.seats = std::min(2 * rows, capacity);
    return layout;
}

}  // namespace simrob::host
