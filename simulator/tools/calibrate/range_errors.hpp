// How far a range sensor's readings lie from the truth, without its dropouts and stray echoes.
#pragma once

#include "tools/calibrate/wall_recording.hpp"

namespace simrob::host::calibration {

/// Of one sensor in one recording. A laser's beams are taken together.
struct RangeErrors {
    std::string recording;
    std::size_t offered = 0;  ///< readings of beams that face a wall
    std::size_t used = 0;     ///< those that are no dropout or outlier
    double range = 0;         ///< the true one, as a mean over beams
    double bias = 0;
    double scatter = 0;  ///< the standard deviation about each beam's own mean
};

inline constexpr std::size_t fewest_readings = 20;

/// `used` is 0 unless some beam has `fewest_readings` good ones.
RangeErrors measure_range_errors(const WallRecording& wall, const SensorSpec& sensor, const Pose& mounting);

}  // namespace simrob::host::calibration
