// A rectangle along the axes.
#pragma once

#include <algorithm>
#include <array>
#include <simrob/navigation/plane.hpp>

namespace simrob::navigation {

/// It starts empty.
struct Box {
    Vec least{HUGE_VAL, HUGE_VAL};
    Vec most{-HUGE_VAL, -HUGE_VAL};

    void include(Vec point) {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    Box grown(double margin) const { return {least - Vec{margin, margin}, most + Vec{margin, margin}}; }
    std::array<Vec, 4> corners() const { return {least, {most.x, least.y}, most, {least.x, most.y}}; }
    /// By how much it must grow to reach a point; negative inside.
    double margin_to(Vec point) const {
        return std::max(std::max(least.x - point.x, point.x - most.x), std::max(least.y - point.y, point.y - most.y));
    }
};

}  // namespace simrob::navigation
