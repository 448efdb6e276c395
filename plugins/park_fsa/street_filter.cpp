#include "street_filter.hpp"

#include <algorithm>

namespace park {
namespace {

constexpr double square(double value) {
    return value * value;
}

/// The stated noise leaves out tyre slip, body roll and uneven kerbs.
constexpr double caution = 1.5;

}  // namespace

StreetFilter::StreetFilter(const SimrobRobot& robot) : robot_(robot), size_(robot) {
    covariance_(heading, heading) = square(3 * degree);
}

void StreetFilter::move(const Pose& step) {
    const Pose before = pose();
    const Pose after = before * step;
    along_ = after.x;
    state_[y] = after.y;
    state_[heading] = after.heading;

    Eigen::Matrix3d motion = Eigen::Matrix3d::Identity();
    motion(y, heading) = after.x - before.x;
    covariance_ = motion * covariance_ * motion.transpose();

    // Errors in distance and in steering, taken as independent for each stretch of this length.
    const double stretch = 0.043 * size_.length;
    const double stretches = std::abs(step.x) / stretch;
    const double distance_error = caution * std::max(robot_.speed_noise, 0.01) * stretch;
    const double turn_error = caution * std::max(robot_.steer_noise, 0.5 * degree) * stretch / robot_.wheelbase;
    // A step in which it changes direction may turn it without moving it, and must not pass for an endless curvature.
    const double sharpest = 2 * std::tan(robot_.max_steer) / robot_.wheelbase;
    const double curvature = step.x != 0 ? std::clamp(step.heading / step.x, -sharpest, sharpest) : 0;
    const Eigen::Vector3d per_metre(std::sin(after.heading), curvature, 0);
    covariance_ += stretches * square(distance_error) * per_metre * per_metre.transpose();
    covariance_(heading, heading) += stretches * square(turn_error);
    covariance_(y, y) += stretches * square(distance_error / 4);
}

bool StreetFilter::hear(const Sonar& sonar, const Pose& mount, double range, bool line_is_kerb) {
    const Pose sensor = pose() * mount;
    const double off = off_square(sensor.heading);
    const double across = sensor.y - state_[line];
    // Where the cone only grazes the kerb, the least rocking would change the range.
    if (line_is_kerb && !sonar.slant_to_kerb(off, across, -Sonar::rocking)) return false;
    const double slant = line_is_kerb ? sonar.slant_to_kerb(off, across).value_or(0) : sonar.slant_to_wall(off);
    constexpr double steepest_slant = 45 * degree;
    if (std::abs(slant) > steepest_slant) return false;

    const double heard = line_is_kerb ? sonar.across_to_kerb(off, range).value_or(HUGE_VAL) : range * std::cos(slant);
    const double surprise = heard - across;
    const Eigen::RowVector3d sensitivity(1, sensor.x - along_ + across * std::tan(slant), -1);
    const double sigma = caution * std::max(sonar.sigma, 0.0043 * size_.length);
    const double variance = sensitivity * covariance_ * sensitivity.transpose() + square(sigma);
    // However unsure it is, it never takes a car for the kerb.
    if (square(surprise) > square(3) * variance || std::abs(surprise) > size_.narrowest_car()) return false;

    const Eigen::Vector3d gain = covariance_ * sensitivity.transpose() / variance;
    state_ += gain * surprise;
    covariance_ -= gain * variance * gain.transpose();
    return true;
}

void StreetFilter::switch_line(double new_y, double doubt) {
    // The new line was measured from the robot, so it shares the error in the robot's y.
    state_[line] = new_y;
    covariance_.row(line) = covariance_.row(y);
    covariance_.col(line) = covariance_.col(y);
    covariance_(line, line) += square(0.043 * size_.length);
    covariance_(heading, heading) += square(doubt);
}

}  // namespace park
