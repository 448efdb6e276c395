// Drives straight on, and turns away from whatever is in the way.
// Units are metres, seconds and radians. x is forward and y is left, so positive angles turn left.
#include <algorithm>
#include <simrob/controller.hpp>

/// The way to turn: 1 for left, -1 for right, or 0 if no range sensor sees anything in a box ahead of the robot.
static int way_out(const simrob::Sensors& sensors, double robot_radius) {
    int way = 0;
    double nearest = 2 * robot_radius;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const simrob::Reading reading = sensors[i].level_row();  // or by name, as in sensors["scan"]
        const SimrobSensor& sensor = reading.sensor();
        if (sensor.max_range == 0) continue;  // it measures no range
        for (std::uint32_t beam = 0; beam < reading.size(); ++beam) {
            const double angle = sensor.yaw + sensor.first_beam + beam * sensor.beam_step;
            const double x = sensor.x + reading.range(beam) * std::cos(angle);
            const double y = sensor.y + reading.range(beam) * std::sin(angle);
            if (x > 0.5 * robot_radius && x < nearest && std::abs(y) < 1.3 * robot_radius) {
                nearest = x;
                way = y > 0 ? -1 : 1;
            }
        }
    }
    return way;
}

struct Controller {
    int turning = 0;  // members last from one step to the next

    /// Called ten times a second.
    simrob::Status step(simrob::Robot& robot) {
        const int way = way_out(Get_Sensors(robot), robot.description().swing_radius);
        if (way == 0 || turning == 0) turning = way;  // keep to one way, or it would dither in a corner

        const double speed = std::min(robot.number("speed"), robot.description().max_speed);
        if (turning == 0) {
            Send_Command(robot, simrob::arc(robot, speed, 0));
        } else if (robot.steers()) {  // a car cannot turn on the spot, so it backs
            Send_Command(robot, simrob::steer(-speed, -0.5 * turning));
        } else {
            Send_Command(robot, simrob::turn(0, turning));
        }
        Send_Report(robot, {turning == 0 ? "driving" : "turning"});  // shown in the window
        return simrob::Status::running;
    }
};

// A parameter is {name, type, default, help}. Set one with: --param speed=0.3
SIMROB_CONTROLLER(Controller, "Avoids obstacles", {{"speed", "speed", "0.4", "How fast it drives"}})
