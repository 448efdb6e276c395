// What the tasks that keep a robot moving measure along its way.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/model/math.hpp"

namespace simrob::host {

/// How far a point has travelled through places where it had not been. Circling and shuttling soon add nothing.
class NewGround {
public:
    /// A place is new if it is a `stride` from every earlier new place.
    explicit NewGround(double stride) : stride_(stride) {}

    void visit(const Vec2& place) {
        if (!places_.empty() && (place - places_.back()).norm() < stride_) return;  // as in most steps
        double gap = 2 * stride_;                                                   // the most that a jump earns
        for (const Vec2& earlier : places_) {
            gap = std::min(gap, (place - earlier).norm());
        }
        if (gap < stride_) return;
        if (!places_.empty()) length_ += gap;
        places_.push_back(place);
    }

    double length() const { return length_; }

private:
    double stride_;
    std::vector<Vec2> places_;
    double length_ = 0;
};

/// The root mean square of an error over the distance driven, so that waiting in a good place does not improve it.
class PathRms {
public:
    /// `driven` is the robot's path length so far.
    void add(double error, double driven) {
        if (std::isnan(start_)) start_ = end_ = driven;
        sum_ += error * error * (driven - end_);
        end_ = driven;
    }

    /// NaN until the robot has moved.
    double value() const { return end_ > start_ ? std::sqrt(sum_ / (end_ - start_)) : NAN; }

private:
    double start_ = NAN;
    double end_ = NAN;
    double sum_ = 0;
};

}  // namespace simrob::host
