// Measures how much noisier the sonars are than their descriptions say.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "sonar.hpp"

namespace park {

/// Along a surface the range changes steadily, so the second difference of three readings is nearly all noise.
class NoiseMeter {
public:
    explicit NoiseMeter(const SimrobRobot& robot) : size_(robot), last_(robot.sensor_count, {HUGE_VAL, HUGE_VAL}) {}

    void add(const Sonar& sonar, double range) {
        auto& [older, newer] = last_[sonar.index];
        const double bend = std::abs(older - 2 * newer + range);
        older = std::exchange(newer, range);
        if (!(bend < 0.35 * size_.length)) return;                  // another surface, or no echo
        constexpr double mean_bend = 1.95;                          // of pure noise, in standard deviations
        const double most = count_ < 10 ? HUGE_VAL : 3 * factor();  // a small step may pass for noise
        const double sample = std::min(bend / (mean_bend * sonar.sigma), most);
        count_ = std::min(count_ + 1, 100);
        mean_ += (sample - mean_) / count_;
    }

    /// Never less than 1.
    double factor() const { return std::max(mean_, 1.0); }

private:
    Size size_;
    std::vector<std::array<double, 2>> last_;
    double mean_ = 1;
    int count_ = 1;
};

}  // namespace park
