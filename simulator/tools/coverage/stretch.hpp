// Unbroken runs along a line of distances or bearings.
#pragma once

#include <utility>
#include <vector>

namespace simrob::host::coverage {

/// From one distance or bearing to a greater one.
struct Stretch {
    double from = 0;
    double to = 0;

    double length() const { return to - from; }
};

/// Splits a line into `count` steps from `start` on, and joins up those at whose middles `holds` is true.
std::vector<Stretch> stretches_where(double start, double step, int count, const auto& holds) {
    std::vector<Stretch> stretches;
    bool is_open = false;
    for (int i = 0; i < count; ++i) {
        const bool was_open = std::exchange(is_open, holds(start + (i + 0.5) * step));
        if (is_open && !was_open) stretches.push_back({start + i * step});
        if (is_open) stretches.back().to = start + (i + 1) * step;
    }
    return stretches;
}

}  // namespace simrob::host::coverage
