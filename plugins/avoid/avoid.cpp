// Wanders: straight on where it can, and round whatever is in the way. Any drive and any range sensors will do.
#include <simrob/controller.hpp>
#include <simrob/helpers/pilot.hpp>

#include "sweep.hpp"

namespace {

/// 1 if only the left side has no sensor looking at it, -1 if only the right has none, and otherwise 0.
int blind_side(const SimrobRobot& body) {
    bool sees_left = false;
    bool sees_right = false;
    for (std::size_t i = 0; i < body.sensor_count; ++i) {
        const SimrobSensor& sensor = *body.sensors[i];
        const auto looks_at = [&](double bearing) {
            const double off_axis = std::abs(std::remainder(bearing - sensor.yaw, 2 * M_PI));
            return sensor.max_range > 0 && off_axis < sensor.field_of_view / 2 + M_PI / 3;
        };
        sees_left = sees_left || looks_at(M_PI / 2);
        sees_right = sees_right || looks_at(-M_PI / 2);
    }
    return static_cast<int>(sees_right) - static_cast<int>(sees_left);
}

/// A robot that sweeps sees each direction only now and then, and must not get far in between.
double usual_speed(const simrob::Robot& robot, const avoid::Sweep& sweep) {
    return 1.2 * robot.width() / std::max(sweep.period(), 1.0);
}

class Avoid {
public:
    explicit Avoid(const simrob::Robot& robot)
        : sweep_(robot),
          pilot_(robot, robot.number_or("speed", usual_speed(robot, sweep_)),
                 robot.number_or("margin", 0.3 * robot.width())),
          obstacles_(robot.description(), pilot_.horizon()),
          blind_side_(blind_side(robot.description())) {}

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        const std::vector<simrob::Point2>& obstacles = obstacles_.update(sensors);
        sweep_.aim(robot, sensors.time());
        if (sensors.time() < sweep_.period()) {
            Send_Command(robot, simrob::arc(robot, 0, 0));
            Send_Report(robot, {"looking"});
            return simrob::Status::running;
        }

        // A robot with a blind side keeps obstacles on the other one: it edges that way, and turns away when it meets
        // them.
        const double curvature = -0.05 * blind_side_ / pilot_.radius();
        Send_Command(robot, pilot_.drive(obstacles, curvature, blind_side_));
        Send_Report(robot, {pilot_.is_escaping() ? "escaping" : "driving"});
        return simrob::Status::running;
    }

private:
    avoid::Sweep sweep_;
    simrob::Pilot pilot_;
    simrob::Obstacles obstacles_;
    int blind_side_;
};

}  // namespace

SIMROB_CONTROLLER(
    Avoid, "Wanders and avoids obstacles, with any drive and range sensors",
    {{"speed", "speed", nullptr,
      "Speed when nothing is near (default: 1.2 robot widths per second, or less if the robot scans with a servo)"},
     {"margin", "length", nullptr, "Distance to keep from obstacles (default: 0.3 robot widths)"}})
