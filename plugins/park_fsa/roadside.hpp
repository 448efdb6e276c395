// Reads the kerb and the gaps out of the echoes from the right-hand side. All in the street's frame.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "echo.hpp"
#include "sonars.hpp"

namespace park {

/// A stretch of kerb with nothing parked at it.
struct Gap {
    double start = 0;
    double end = 0;
    bool bounded = false;  ///< both ends have been seen
    /// How far into the road the car ahead of the gap reaches, as a y; the kerb's if there is none.
    double reach_ahead = 0;

    double length() const { return end - start; }
};

// `echoes` are in order of x.

/// The kerb's y, if the latest echoes come from something straight that is too low to be a car.
std::optional<double> find_kerb(std::span<const Echo> echoes, const Sonars& sonars, const Size& size);

/// The stretches between cars, entrances and corners, in order.
std::vector<Gap> find_gaps(std::span<const Echo> echoes, double kerb_y, const Size& size);

}  // namespace park
