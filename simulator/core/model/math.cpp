#include "core/model/math.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {

double wrap_angle(double angle) {
    return std::remainder(angle, 2 * pi);
}

Mat3 rotation_from(double yaw, double pitch, double roll) {
    if (pitch == 0 && roll == 0) {
        Mat3 level;
        level << std::cos(yaw), -std::sin(yaw), 0, std::sin(yaw), std::cos(yaw), 0, 0, 0, 1;
        return level;
    }
    return Eigen::AngleAxisd(yaw, Vec3::UnitZ()).toRotationMatrix() *
           Eigen::AngleAxisd(pitch, Vec3::UnitY()).toRotationMatrix() *
           Eigen::AngleAxisd(roll, Vec3::UnitX()).toRotationMatrix();
}

double Pose::yaw() const {
    return std::atan2(rotation(1, 0), rotation(0, 0));
}

double Pose::pitch() const {
    return std::asin(std::clamp(-rotation(2, 0), -1.0, 1.0));
}

double Pose::roll() const {
    // What yaw and pitch leave over, so that the three give this rotation even when it points straight up or down.
    const Mat3 rest = rotation_from(yaw(), pitch()).transpose() * rotation;
    return std::atan2(rest(2, 1), rest(2, 2));
}

Bounds transformed(const Bounds& local, const Pose& pose) {
    const Vec3 centre = pose.to_parent(local.center());
    const Vec3 half = Pose{centre, pose.rotation.cwiseAbs()}.turn_to_parent(local.sizes() / 2);
    return {centre - half, centre + half};
}

PlanarPose PlanarPose::after_arc(double distance, double turn, double left) const {
    const double half_turn = turn / 2;
    const auto chord_of = [&](double arc) { return half_turn == 0 ? arc : arc * std::sin(half_turn) / half_turn; };
    const double ahead = chord_of(distance);
    const double aside = left == 0 ? 0 : chord_of(left);
    const double cos = std::cos(yaw + half_turn);
    const double sin = std::sin(yaw + half_turn);
    return {x + ahead * cos - aside * sin, y + ahead * sin + aside * cos, yaw + turn};
}

}  // namespace simrob::host
