// Keeps to its lane by compass, and stops for whatever stands in the lane or moves beside it.
#include <algorithm>
#include <cmath>
#include <deque>
#include <simrob/controller.hpp>
#include <simrob/helpers/obstacles.hpp>

namespace {

using simrob::Point2;

/// The lane's frame has its origin where the robot began, and its x axis along the lane.
struct LanePose {
    double x = 0;
    double y = 0;
    double yaw = 0;
};

/// One sweep of a level laser.
class Scan {
public:
    Scan(const simrob::Reading& reading, const LanePose& robot)
        : laser_(reading.sensor()),
          origin_(Point2{laser_.x, laser_.y}.out_of(robot.x, robot.y, robot.yaw)),
          first_bearing_(robot.yaw + laser_.yaw + laser_.first_beam) {
        const simrob::Reading level = reading.level_row();
        for (std::size_t beam = 0; beam < level.size(); ++beam) {
            ranges_.push_back(level.range(beam));
        }
    }

    /// In the lane's frame.
    std::vector<Point2> echoes() const {
        std::vector<Point2> points;
        for (std::size_t beam = 0; beam < ranges_.size(); ++beam) {
            const double bearing = first_bearing_ + laser_.beam_step * static_cast<double>(beam);
            if (ranges_[beam] < laser_.max_range)
                points.push_back(Point2{ranges_[beam], 0}.out_of(origin_.x, origin_.y, bearing));
        }
        return points;
    }

    /// Whether its beams passed through a point, and well to both sides of it.
    bool saw_past(const Point2& point) const {
        constexpr double margin = 0.15;  // m
        const double range = std::hypot(point.x - origin_.x, point.y - origin_.y);
        const double beam =
            std::remainder(std::atan2(point.y - origin_.y, point.x - origin_.x) - first_bearing_ - M_PI, 2 * M_PI) +
            M_PI;
        const auto first = static_cast<std::ptrdiff_t>(std::floor((beam - margin / range) / laser_.beam_step)) - 1;
        const auto end = static_cast<std::ptrdiff_t>(std::ceil((beam + margin / range) / laser_.beam_step)) + 2;
        return first >= 0 && end <= static_cast<std::ptrdiff_t>(ranges_.size()) &&
               *std::min_element(ranges_.begin() + first, ranges_.begin() + end) > range + margin;
    }

private:
    SimrobSensor laser_;
    Point2 origin_;
    double first_bearing_;
    std::vector<double> ranges_;
};

class GiveWay {
public:
    explicit GiveWay(const simrob::Robot& robot)
        : speed_(robot.number("speed")),
          margin_(robot.number("margin")),
          verge_(robot.number("verge")),
          laser_(robot.text("laser")),
          compass_(robot.text("compass")),
          lane_(robot.number("heading")) {}

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        pose_.yaw = std::remainder(sensors[compass_][0] - lane_, 2 * M_PI);
        pose_.x += sensors.odometry().speed * robot.period() * std::cos(pose_.yaw);
        pose_.y += sensors.odometry().speed * robot.period() * std::sin(pose_.yaw);
        scans_.emplace_back(sensors[laser_], pose_);
        constexpr double memory = 0.6;  // s
        if (static_cast<double>(scans_.size()) * robot.period() > memory) scans_.pop_front();

        // It brakes at half of what it could, and takes its time to set off again.
        const SimrobRobot& body = robot.description();
        const double allowed = std::sqrt(body.max_accel * std::max(room_ahead(body) - 2 * margin_, 0.0));
        wanted_ = std::min({speed_, allowed, wanted_ + body.max_accel / 3 * robot.period()});
        Send_Command(robot, simrob::arc(robot, wanted_, -0.5 * pose_.yaw - 0.1 * pose_.y));
        Send_Report(robot, {allowed < speed_ ? "giving way" : "driving"});
        return simrob::Status::running;
    }

private:
    double room_ahead(const SimrobRobot& body) const {
        double room = INFINITY;
        for (const Point2& point : scans_.back().echoes()) {
            const double aside = std::abs(point.y) - body.max_y;
            const bool counts = aside < margin_ || (aside < verge_ && scans_.front().saw_past(point));
            if (counts) room = std::min(room, point.x - pose_.x - body.max_x);
        }
        return room;
    }

    double speed_;
    double margin_;
    double verge_;
    std::string laser_;
    std::string compass_;
    double lane_;
    LanePose pose_;
    std::deque<Scan> scans_;
    double wanted_ = 0;
};

}  // namespace

SIMROB_CONTROLLER(
    GiveWay, "Drives along a straight lane, and stops for people",
    {{"speed", "speed", "3", "Speed on a clear road"},
     {"margin", "length", "1", "Stop for any obstacle that the robot would pass closer than this distance"},
     {"verge", "length", "4.5", "Stop for a moving obstacle that the robot would pass closer than this distance"},
     {"heading", "angle", "0", "The compass heading of the lane"},
     {"laser", "text", "scan", "The name of a horizontal laser that looks ahead"},
     {"compass", "text", "compass", "The name of a compass"}})
