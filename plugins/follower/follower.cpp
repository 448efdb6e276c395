// Drives in the tracks of another robot, from the positions that it broadcasts. See leader.cpp for the messages.
// It needs `radio`, `gps` and `compass` sensors, and steers round whatever its range sensors find.
#include <deque>
#include <simrob/helpers/pilot.hpp>

namespace {

using simrob::Point2;

double distance(const Point2& a, const Point2& b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

class Follower {
public:
    explicit Follower(const simrob::Robot& robot)
        : followed_(robot.number("follow")),
          spacing_(robot.number("spacing")),
          look_ahead_(1.5 * robot.width()),
          pilot_(robot, robot.number("speed"), 0.2 * robot.width()) {}

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        listen(sensors["radio"]);
        const Point2 here{sensors["gps"][0], sensors["gps"][1]};
        const double heading = sensors["compass"][0];
        if (trail_.empty() || std::isnan(here.x + heading)) {
            Send_Command(robot, simrob::arc(robot, 0, 0));
            Send_Report(robot, {"listening"});
            return simrob::Status::running;
        }

        while (trail_.size() > 1 && distance(here, trail_.front()) < look_ahead_) {
            trail_.pop_front();
        }
        const auto from_here = [&](const Point2& point) {
            return Point2{point.x - here.x, point.y - here.y}.out_of(0, 0, -heading);
        };
        const double lag = trail_length(here) - spacing_;
        simrob::Obstacles obstacles(robot.description(),
                                    pilot_.horizon());  // afresh: a memory would hold the other robot
        Send_Command(robot, pursue(from_here(trail_.front()), lag, obstacles.update(sensors)));
        Send_Command(robot, simrob::broadcast("radio", {here.x, here.y, lag}));

        simrob::Drawing drawing{"trail", {}, true};
        for (const Point2& point : trail_) {
            drawing.points.push_back({from_here(point).x, from_here(point).y, 0.02});
        }
        simrob::Report report{lag > 0 ? "following" : "waiting", {{"lag", lag}}, {drawing}};
        report.units = {{"lag", "m"}};
        Send_Report(robot, report);
        return simrob::Status::running;
    }

private:
    void listen(const simrob::Reading& radio) {
        for (const std::vector<double>& message : radio.records(1 + static_cast<std::size_t>(radio.property("size")))) {
            const Point2 position{message.at(1), message.at(2)};
            const bool has_moved = trail_.empty() || distance(position, trail_.back()) > look_ahead_ / 3;
            if (message.at(0) == followed_ && has_moved) trail_.push_back(position);
        }
    }

    double trail_length(Point2 from) const {
        double length = 0;
        for (const Point2& point : trail_) {
            length += distance(std::exchange(from, point), point);
        }
        return length;
    }

    /// Along the arc through the target, which is in the robot's frame. It slows down as it catches up.
    simrob::Command pursue(const Point2& target, double lag, const std::vector<Point2>& obstacles) {
        const double bearing = std::atan2(target.y, target.x);
        const double curvature = 2 * std::sin(std::clamp(bearing, -M_PI / 2, M_PI / 2)) / look_ahead_;
        simrob::Command command = pilot_.follow(obstacles, curvature, 0);
        const double pace = std::clamp(lag / look_ahead_, 0.0, 1.0);
        command.speed *= pace;
        command.turn_rate *= pace;
        return command;
    }

    double followed_;
    double spacing_;
    double look_ahead_;
    simrob::Pilot pilot_;

    std::deque<Point2> trail_;  ///< where the other has been and this one has not, in the world's frame
};

}  // namespace

SIMROB_CONTROLLER(Follower, "Follows another robot, which sends its position by radio",
                  {{"follow", "integer", "0", "The radio id of the robot to follow"},
                   {"speed", "speed", "0.6", "Maximum speed"},
                   {"spacing", "length", "0.8",
                    "Minimum distance behind the followed robot, measured along its track"}})
