// Counts frames, and on a slow renderer gives up resolution to keep their rate.
#pragma once

#include <algorithm>
#include <cmath>

namespace simrob::host::viewer {

class FramePacer {
public:
    static constexpr double wanted_rate = 30;  ///< frames a second
    static constexpr double least_resolution = 0.4;

    /// Over the last half second; 0 before that.
    double rate() const { return rate_; }
    /// The share of the scene's pixels, along each side, that there is time to draw.
    double resolution() const { return resolution_; }

    /// `drawing_time` is the part of `frame_time` that the resolution can change.
    void count(double frame_time, double drawing_time) {
        ++frames_;
        time_ += frame_time;
        drawing_time_ += drawing_time;
        if (time_ < 0.5) return;
        rate_ = frames_ / time_;

        // Stretching costs about what a fifth fewer pixels a side save, so nothing lies between that and 1.
        const double load = wanted_rate * drawing_time_ / frames_;
        constexpr double step = 0.1;
        if (load > 1) resolution_ = std::max(std::min(resolution_ - step, 0.7), least_resolution);
        if (load < 0.65) resolution_ = resolution_ > 0.65 ? 1 : resolution_ + step;
        frames_ = 0;
        time_ = drawing_time_ = 0;
    }

private:
    int frames_ = 0;
    double time_ = 0;
    double drawing_time_ = 0;
    double rate_ = 0;
    double resolution_ = 1;
};

}  // namespace simrob::host::viewer
