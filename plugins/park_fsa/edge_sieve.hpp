// Holds back one sonar's echoes until it is clear that they did not come from the end of a kerb or a car.
//
// Past such an end, the edge of the cone still hears it for a while, at a growing range. That looks exactly like
// veering away from it, and would spoil the estimate of the heading.
#pragma once

#include <cmath>
#include <deque>
#include <optional>
#include <utility>

#include "roadside.hpp"

namespace park {

class EdgeSieve {
public:
    explicit EdgeSieve(const Size& size) : jump_(0.15 * size.length) {}

    /// `travelled` is the robot's path length so far.
    void add(const Echo& echo, double travelled) {
        const double before = std::exchange(last_range_, echo.range);
        const double half_footprint = echo.sonar->overhang(echo.range);
        if (echo.range > before + jump_) waiting_.clear();
        if (echo.range < before - jump_) near_start_until_ = travelled + half_footprint;
        if (std::isfinite(echo.range) && travelled >= near_start_until_) {
            waiting_.emplace_back(echo, travelled + half_footprint);
        }
    }

    /// The next echo that can be trusted, if there is one.
    std::optional<Echo> take(double travelled) {
        if (waiting_.empty() || waiting_.front().second > travelled) return std::nullopt;
        const Echo echo = waiting_.front().first;
        waiting_.pop_front();
        return echo;
    }

private:
    double jump_;  ///< a greater change of range is an end
    double last_range_ = 0;
    double near_start_until_ = 0;
    std::deque<std::pair<Echo, double>> waiting_;  ///< each with the path length at which it is cleared
};

}  // namespace park
