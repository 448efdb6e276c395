#include "sensors/odometry.hpp"

namespace simrob {

SensorSpec Odometry::spec(double rate) {
    return {.name = "odometry",
            .kind = "odometry",
            .rate = rate,
            .value_count = 5,
            .value_names = {"x", "y", "yaw", "speed", "turn_rate"}};
}

void Odometry::update(double time, std::span<const double> wheel_angles, double mean_steer) {
    if (reading_.count > 0) {
        rim_travel_.clear();
        for (std::size_t wheel = 0; wheel < wheel_angles.size(); ++wheel) {
            rim_travel_.push_back((wheel_angles[wheel] - last_angles_[wheel]) * drive_.spec.wheel_radius);
        }
        const Arc arc = drive_.arc_for(rim_travel_, mean_steer);
        const double elapsed = time - reading_.time;
        pose_ = pose_.after_arc(arc.distance, arc.turn);
        reading_.values = {pose_.x, pose_.y, pose_.yaw, arc.distance / elapsed, arc.turn / elapsed};
    }
    last_angles_.assign(wheel_angles.begin(), wheel_angles.end());
    reading_.time = time;
    ++reading_.count;
}

}  // namespace simrob
