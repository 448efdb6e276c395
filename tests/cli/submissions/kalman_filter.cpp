// The reference solution of the assignment kalman_filter: an extended Kalman filter on x, y and yaw.
#include <Eigen/Dense>
#include <simrob/controller.hpp>
#include <utility>

namespace {

constexpr double wheel_noise = 0.08;  // of each wheel's travel in a step
constexpr std::array<std::array<double, 2>, 6> route{
    {{10.5, 1.5}, {10.5, 4}, {1.5, 4}, {1.5, 6.5}, {10.5, 6.5}, {10.5, 4}}};

double wrapped(double angle) {
    return std::remainder(angle, 2 * M_PI);
}

class KalmanFilter {
public:
    simrob::Status step(simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        predict(sensors.odometry(), robot.description().track);
        const simrob::Reading marks = sensors["marks"];
        if (std::exchange(samples_, marks.count()) != marks.count()) {
            const Eigen::Vector2d sigmas(marks.sensor().sigma, marks.property("bearing_sigma"));
            for (const std::vector<double>& mark : marks.records(3)) {
                correct(static_cast<int>(mark[0]), mark[1], mark[2], sigmas);
            }
        }
        Send_Report(robot, {"touring", {{"x", pose_.x()}, {"y", pose_.y()}, {"yaw", pose_.z()}}});

        const Eigen::Vector2d way = Eigen::Vector2d(route[leg_].data()) - pose_.head<2>();
        const double bearing = wrapped(std::atan2(way.y(), way.x()) - pose_.z());
        Send_Command(robot, simrob::turn(0.5 * std::max(std::cos(bearing), 0.0), 1.5 * bearing));
        if (way.norm() < 0.3) ++leg_;
        return leg_ < route.size() ? simrob::Status::running : simrob::Status::done;
    }

private:
    void predict(const simrob::Odometry& now, double track) {
        const double turn = now.yaw - last_.yaw;
        const double travel = std::hypot(now.x - last_.x, now.y - last_.y);
        last_ = now;
        const double c = std::cos(pose_.z() + turn / 2);
        const double s = std::sin(pose_.z() + turn / 2);
        pose_ += Eigen::Vector3d(travel * c, travel * s, turn);

        const Eigen::Matrix3d by_pose{{1, 0, -travel * s}, {0, 1, travel * c}, {0, 0, 1}};
        const Eigen::Matrix<double, 3, 2> by_wheels{{c / 2, c / 2}, {s / 2, s / 2}, {-1 / track, 1 / track}};
        const Eigen::Vector2d sigmas =
            wheel_noise * Eigen::Vector2d(travel - turn * track / 2, travel + turn * track / 2);
        covariance_ = by_pose * covariance_ * by_pose.transpose() +
                      by_wheels * sigmas.cwiseAbs2().asDiagonal() * by_wheels.transpose();
    }

    void correct(int id, double range, double bearing, const Eigen::Vector2d& sigmas) {
        const Eigen::Vector2d way = Eigen::Vector2d(0.3 + 3.8 * (id % 4), id < 4 ? 0.3 : 7.7) - pose_.head<2>();
        const double r = way.norm();
        const Eigen::Vector2d surprise(range - r, wrapped(bearing - std::atan2(way.y(), way.x()) + pose_.z()));
        const Eigen::Matrix<double, 2, 3> by_pose{{-way.x() / r, -way.y() / r, 0},
                                                  {way.y() / (r * r), -way.x() / (r * r), -1}};
        Eigen::Matrix2d spread = by_pose * covariance_ * by_pose.transpose();
        spread.diagonal() += sigmas.cwiseAbs2();
        const Eigen::Matrix<double, 3, 2> gain = covariance_ * by_pose.transpose() * spread.inverse();
        pose_ += gain * surprise;
        covariance_ -= gain * spread * gain.transpose();
    }

    Eigen::Vector3d pose_{1.5, 1.5, 0};
    Eigen::Matrix3d covariance_ = Eigen::Vector3d(0.06, 0.06, 0.04).asDiagonal();
    simrob::Odometry last_;
    std::uint64_t samples_ = 0;
    std::size_t leg_ = 0;
};

}  // namespace

SIMROB_CONTROLLER(KalmanFilter, "Tours the hall, and tracks its pose by the landmarks")
