#include "core/sensors/odometry.hpp"

#include <cmath>
#include <utility>

namespace simrob::host {

SensorSpec Odometry::spec(double rate) {
    return {.name = "odometry",
            .kind = "odometry",
            .rate = rate,
            .value_count = 5,
            .value_names = {"x", "y", "yaw", "speed", "turn_rate"}};
}

void Odometry::update(double time, std::span<const double> counts, double ticks, double mean_steer) {
    angles_.resize(counts.size());
    rim_travel_.clear();
    for (std::size_t wheel = 0; wheel < counts.size(); ++wheel) {
        double angle = ticks == radians ? counts[wheel] : counts[wheel] * 2 * pi / ticks;
        if (!std::isfinite(angle)) angle = angles_[wheel];  // a dead encoder shows no motion
        rim_travel_.push_back((angle - std::exchange(angles_[wheel], angle)) * drive_->spec.wheel_radius);
    }
    mean_steer_ = mean_steer;
    if (reading_.count > 0) {
        const Arc arc = drive_->arc_for(rim_travel_, mean_steer);
        const double elapsed = time - reading_.time;
        pose_ = pose_.after_arc(arc.distance, arc.turn, arc.left);
        reading_.values = {pose_.x, pose_.y, pose_.yaw, arc.distance / elapsed, arc.turn / elapsed};
    }

    reading_.time = time;
    ++reading_.count;
}

}  // namespace simrob::host
