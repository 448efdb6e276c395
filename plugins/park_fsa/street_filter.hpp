// A Kalman filter for where the robot is, and where some straight lines are: odometry moves it, and echoes correct it.
//
// The street's frame has its origin where the robot started, x along the kerb and y to the left.
#pragma once

#include <Eigen/Core>
#include <simrob/controller.hpp>

#include "pose.hpp"
#include "size.hpp"

namespace park {

class StreetFilter {
public:
    /// A line, as met by an echo. It is all the points p with p . normal = its offset, and its direction is known.
    struct Contact {
        int line = 0;
        double normal = 0;  ///< as an angle
        double x = 0;       ///< of the point that echoes
        double y = 0;
    };

    StreetFilter(const SimrobRobot& robot, int lines);

    Pose pose() const { return {state_[x], state_[y], state_[heading]}; }
    double offset(int line) const { return state_[first_line + line]; }

    /// Takes the odometry's motion since the last call, in the robot's frame. `noise` is a factor on its stated noise.
    void move(const Pose& step, double noise);

    /// Forgets a line, and puts it through a point that was measured from the robot.
    void place(const Contact& contact, double sigma);
    /// For a line that is not quite straight.
    void loosen(int line, double variance) { covariance_(first_line + line, first_line + line) += variance; }

    /// Of the distance to the line, as predicted there.
    double variance(const Contact& contact) const;
    /// The line was heard `surprise` farther away than predicted.
    void correct(const Contact& contact, double surprise, double sigma);

private:
    enum Index { x, y, heading, first_line };

    /// Of the distance to the line, to the robot's pose.
    Eigen::Vector3d sensitivity(const Contact& contact) const;

    const SimrobRobot& robot_;
    Size size_;
    Eigen::VectorXd state_;
    Eigen::MatrixXd covariance_;
};

}  // namespace park
