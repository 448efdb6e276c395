// A Kalman filter for where the robot is in the street: odometry moves it, and echoes from a line correct it.
//
// The street's frame has its origin where the robot started, x along the kerb and y to the left. The line is the kerb
// once that is known. Until then it is whatever is on the right, which at least shows which way the street runs.
#pragma once

#include <Eigen/Core>

#include "sonar.hpp"

namespace park {

class StreetFilter {
public:
    explicit StreetFilter(const SimrobRobot& robot);

    Pose pose() const { return {along_, state_[y], state_[heading]}; }
    double line_y() const { return state_[line]; }

    /// Takes the odometry's motion since the last call, in the robot's frame.
    void move(const Pose& step);

    /// Uses an echo if it could have come from the line, and returns whether it could.
    /// `mount` is where the sonar was when it sampled, in the robot's present frame.
    bool hear(const Sonar& sonar, const Pose& mount, double range, bool line_is_kerb);

    /// Forgets the line, and follows the one at this y instead. `doubt` is how far the two may be from parallel.
    void switch_line(double new_y, double doubt);

private:
    enum Index { y, heading, line };

    const SimrobRobot& robot_;
    Size size_;
    double along_ = 0;
    Eigen::Vector3d state_ = Eigen::Vector3d::Zero();
    Eigen::Matrix3d covariance_ = Eigen::Matrix3d::Zero();
};

}  // namespace park
