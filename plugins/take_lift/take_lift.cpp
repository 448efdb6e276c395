// Drives straight into a lift, turns round, rides to another floor, and drives out.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <simrob/controller.hpp>

namespace {

// The values of a lift's reading.
constexpr std::size_t own_floor = 0;
constexpr std::size_t cabin_floor = 1;
constexpr std::size_t is_open = 3;
constexpr std::size_t passengers = 4;

class TakeLift {
public:
    explicit TakeLift(const simrob::Robot& robot)
        : cabin_(robot.number("cabin")),
          floor_(robot.number("floor")),
          onward_(robot.number("onward")),
          speed_(robot.number("speed")),
          lift_(robot.text("lift")),
          laser_(robot.text("laser")),
          compass_(robot.text("compass")) {}

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        if (!first_heading_) first_heading_ = sensors[compass_][0];
        yaw_ += std::remainder(sensors[compass_][0] - *first_heading_ - yaw_, 2 * M_PI);
        x_ += sensors.odometry().speed * robot.period() * std::cos(yaw_);
        y_ += sensors.odometry().speed * robot.period() * std::sin(yaw_);
        if (stage_ == Stage::boarding && sensors[lift_][passengers] > 0) stage_ = Stage::waiting;  // they were first
        if (is_over(robot, sensors)) stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
        constexpr std::array names{"approaching", "waiting", "boarding",   "turning",
                                   "riding",      "leaving", "delivering", "done"};
        Send_Report(robot, {names.at(static_cast<std::size_t>(stage_))});
        return stage_ == Stage::done ? simrob::Status::done : simrob::Status::running;
    }

private:
    enum class Stage { approaching, waiting, boarding, turning, riding, leaving, delivering, done };

    bool is_over(const simrob::Robot& robot, const simrob::Sensors& sensors) const {
        constexpr double before_cabin = 3.6;  // m; people need room to come out
        const simrob::Reading lift = sensors[lift_];
        const bool is_here = lift[is_open] == 1 && lift[cabin_floor] == lift[own_floor];
        // A call from the floor at which it stands holds its doors.
        const bool holds_doors = stage_ == Stage::boarding || stage_ == Stage::turning || stage_ == Stage::leaving;
        if (std::isfinite(lift[own_floor]) && (holds_doors || (stage_ == Stage::waiting && !is_here)))
            Send_Command(robot, simrob::call_lift(lift_, static_cast<int>(lift[own_floor])));
        switch (stage_) {
            case Stage::approaching:
                return drive_to(robot, sensors, cabin_ - before_cabin, 0);
            case Stage::waiting:
                Send_Command(robot, simrob::turn(0, 0));
                return is_here && lift[passengers] == 0;
            case Stage::boarding:
                return drive_to(robot, sensors, cabin_, 0);
            case Stage::turning:
                return turn_round(robot);
            case Stage::riding:
                Send_Command(robot, simrob::call_lift(lift_, static_cast<int>(floor_)));
                return is_here && lift[cabin_floor] == floor_;
            case Stage::leaving:
                return drive_to(robot, sensors, cabin_ - std::min(onward_, 2.0), M_PI);
            default:
                return drive_to(robot, sensors, cabin_ - onward_, M_PI);
        }
    }

    /// Along the line on which it began. It stops for whatever is in its way.
    bool drive_to(const simrob::Robot& robot, const simrob::Sensors& sensors, double x, double heading) const {
        constexpr double stopping_gap = 0.3;  // m
        const double left = (x - x_) * std::cos(heading);
        const simrob::Reading scan = sensors[laser_].level_row();
        double room = INFINITY;
        for (std::size_t beam = 0; beam < scan.size(); ++beam) {
            const double bearing = scan.sensor().first_beam + scan.sensor().beam_step * static_cast<double>(beam);
            if (std::abs(scan.range(beam) * std::sin(bearing)) < robot.width() / 2 + 0.1)
                room =
                    std::min(room, scan.sensor().x + scan.range(beam) * std::cos(bearing) - robot.description().max_x);
        }
        const bool is_there = left < 0.02;
        const double speed = is_there ? 0 : std::clamp(std::min(left + 0.1, room - stopping_gap), 0.0, speed_);
        const double error = std::remainder(heading - yaw_, 2 * M_PI) - y_ * std::cos(heading);
        Send_Command(robot, simrob::turn(speed, 3 * speed * error));
        return is_there;
    }

    bool turn_round(const simrob::Robot& robot) const {
        const double left = M_PI - yaw_;
        Send_Command(robot, simrob::turn(0, left < 0.01 ? 0 : std::min(2 * left + 0.05, 1.2)));
        return left < 0.01;
    }

    double cabin_;
    double floor_;
    double onward_;
    double speed_;
    std::string lift_;
    std::string laser_;
    std::string compass_;
    Stage stage_ = Stage::approaching;
    // In the frame in which it began, by its wheels and its compass.
    std::optional<double> first_heading_;
    double x_ = 0;
    double y_ = 0;
    double yaw_ = 0;
};

}  // namespace

SIMROB_CONTROLLER(TakeLift, "Drives into the lift ahead, rides to another floor, and drives out",
                  {{"cabin", "length", "5", "Distance from the start to the middle of the lift's cabin"},
                   {"floor", "number", "1", "The floor to go to; the lowest is 0"},
                   {"onward", "length", "4", "Distance to drive on that floor, from the middle of the cabin"},
                   {"speed", "speed", "0.6", "Speed on a clear floor"},
                   {"lift", "text", "lift", "The name of a sensor of the type lift"},
                   {"laser", "text", "scan", "The name of a horizontal laser that looks ahead"},
                   {"compass", "text", "compass", "The name of a compass"}})
