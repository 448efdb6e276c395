#include "street_filter.hpp"

#include <algorithm>

namespace park {
namespace {

constexpr double square(double value) {
    return value * value;
}

}  // namespace

StreetFilter::StreetFilter(const SimrobRobot& robot, int lines)
    : robot_(robot),
      size_(robot),
      state_(Eigen::VectorXd::Zero(first_line + lines)),
      covariance_(Eigen::MatrixXd::Zero(state_.size(), state_.size())) {
    covariance_(heading, heading) = square(3 * degree);
}

void StreetFilter::move(const Pose& step, double noise) {
    const Pose before = pose();
    const Pose after = before * step;
    state_.head<3>() << after.x, after.y, after.heading;

    // An error of heading becomes one of position.
    const Eigen::Vector2d swing(before.y - after.y, after.x - before.x);
    covariance_.topRows<2>() += swing.lazyProduct(covariance_.row(heading));
    covariance_.leftCols<2>() += covariance_.col(heading).lazyProduct(swing.transpose());

    // Errors in distance and in steering, taken as independent for each stretch of this length.
    const double caution = std::max(1.2 * noise, 2.5);  // the stated noise leaves out tyre slip
    const double stretch = 0.043 * size_.length;
    const double stretches = std::abs(step.x) / stretch;
    const double distance_error = caution * std::max(robot_.speed_noise, 0.01) * stretch;
    const double turn_error = caution * std::max(robot_.steer_noise, 0.5 * degree) * stretch / robot_.wheelbase;
    // A step in which it changes direction may turn it without moving it, and must not pass for an endless curvature.
    const double sharpest = 2 * std::tan(robot_.max_steer) / robot_.wheelbase;
    const double curvature = step.x != 0 ? std::clamp(step.heading / step.x, -sharpest, sharpest) : 0;
    const Eigen::Vector3d along(std::cos(after.heading), std::sin(after.heading), curvature);
    const Eigen::Vector3d sideways(-along.y() / 4, along.x() / 4, 0);
    covariance_.topLeftCorner<3, 3>() +=
        stretches * square(distance_error) * (along * along.transpose() + sideways * sideways.transpose());
    covariance_(heading, heading) += stretches * square(turn_error);
}

Eigen::Vector3d StreetFilter::sensitivity(const Contact& contact) const {
    const double cos = std::cos(contact.normal);
    const double sin = std::sin(contact.normal);
    return {cos, sin, sin * (contact.x - state_[x]) - cos * (contact.y - state_[y])};
}

void StreetFilter::place(const Contact& contact, double sigma) {
    // It shares the errors of the pose from which it was measured.
    const int line = first_line + contact.line;
    const Eigen::Vector3d slope = sensitivity(contact);
    const Eigen::VectorXd shared = covariance_.leftCols<3>().lazyProduct(slope);
    state_[line] = slope.x() * contact.x + slope.y() * contact.y;
    covariance_.col(line) = shared;
    covariance_.row(line) = shared;
    covariance_(line, line) = slope.dot(shared.head<3>()) + square(sigma);
}

double StreetFilter::variance(const Contact& contact) const {
    const int line = first_line + contact.line;
    const Eigen::Vector3d slope = sensitivity(contact);
    return slope.dot(covariance_.topLeftCorner<3, 3>() * slope - 2 * covariance_.col(line).head<3>()) +
           covariance_(line, line);
}

void StreetFilter::correct(const Contact& contact, double surprise, double sigma) {
    const Eigen::VectorXd shared =
        covariance_.leftCols<3>().lazyProduct(sensitivity(contact)) - covariance_.col(first_line + contact.line);
    const Eigen::VectorXd gain = shared / (variance(contact) + square(sigma));
    state_ += gain * surprise;
    covariance_ -= gain.lazyProduct(shared.transpose());
}

}  // namespace park
