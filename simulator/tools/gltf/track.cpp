#include "tools/gltf/track.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host::gltf {

Track::Track(std::size_t width, double tolerance, double time, const Vec4& first)
    : width_(width), tolerance_(tolerance), latest_{time, first} {
    keep_latest();
}

void Track::add(double time, const Vec4& value) {
    const Vec4 slope = (value - kept_.value) / (time - kept_.time);
    if (slope != slope.cwiseMax(least_slope_).cwiseMin(most_slope_)) keep_latest();

    const Vec4 change = value - kept_.value;
    const Vec4 slack = Vec4::Constant(tolerance_);
    least_slope_ = least_slope_.cwiseMax((change - slack) / (time - kept_.time));
    most_slope_ = most_slope_.cwiseMin((change + slack) / (time - kept_.time));
    varies_ = varies_ || times_.size() > 1 || change.cwiseAbs().maxCoeff() > tolerance_;
    latest_ = {time, value};
}

void Track::finish() {
    if (latest_.time > kept_.time) keep_latest();
}

void Track::keep_latest() {
    kept_ = latest_;
    least_slope_.setConstant(-infinity);
    most_slope_.setConstant(infinity);
    append_later(times_, kept_.time);
    values_.insert(values_.end(), kept_.value.data(), kept_.value.data() + width_);
}

void append_later(std::vector<float>& times, double time) {
    const float earliest = times.empty() ? 0 : std::nextafter(times.back(), std::numeric_limits<float>::max());
    times.push_back(std::max(static_cast<float>(time), earliest));
}

}  // namespace simrob::host::gltf
