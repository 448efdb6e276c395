// The keyframes of one position or rotation. It drops each sample that the line between its neighbours passes near to.
#pragma once

#include <vector>

#include "tools/gltf/axes.hpp"

namespace simrob::host::gltf {

/// A "swinging door" filter, whose work for a sample does not grow with the samples before it.
class Track {
public:
    /// It keeps the first `width` numbers of each value. Each stays within `tolerance` of every sample.
    Track(std::size_t width, double tolerance, double time, const Vec4& first);

    /// Times must rise.
    void add(double time, const Vec4& value);
    /// Keeps the latest sample.
    void finish();

    const Vec4& latest() const { return latest_.value; }
    double latest_time() const { return latest_.time; }
    /// If not, the first value can stand for them all.
    bool varies() const { return varies_; }
    const std::vector<float>& times() const { return times_; }
    const std::vector<float>& values() const { return values_; }
    std::size_t byte_count() const { return sizeof(float) * (times_.size() + values_.size()); }

private:
    struct Sample {
        double time = 0;
        Vec4 value;
    };

    void keep_latest();

    std::size_t width_;
    double tolerance_;
    Sample kept_;  ///< the last keyframe
    Sample latest_;
    // The slopes of the lines from `kept_` that pass near enough to all samples since.
    Vec4 least_slope_;
    Vec4 most_slope_;
    bool varies_ = false;
    std::vector<float> times_;
    std::vector<float> values_;
};

/// Adds a time in single precision, where two that are close might otherwise become equal.
void append_later(std::vector<float>& times, double time);

}  // namespace simrob::host::gltf
