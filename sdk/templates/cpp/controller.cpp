// Drives forward, and turns away from obstacles.
// Units are metres, seconds and radians. x points forward and y points left, so a positive angle turns left.
#include <algorithm>
#include <simrob/controller.hpp>

/// Returns the direction to turn: 1 for left, -1 for right, or 0 if no obstacle is in front of the robot.
static int way_out(const simrob::Sensors& sensors, double robot_radius) {
    int way = 0;
    double nearest = 2 * robot_radius;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const simrob::Reading reading = sensors[i].level_row();  // for one sensor, write sensors["scan"]
        const SimrobSensor& sensor = reading.sensor();
        if (sensor.max_range == 0) continue;  // this sensor does not measure distances
        for (std::uint32_t beam = 0; beam < reading.size(); ++beam) {
            // Find the point that this beam hit, in the robot's frame. Is it in a box in front of the robot?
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
    int turning = 0;  // members keep their values between steps

    /// SimRob calls this ten times a second.
    simrob::Status step(simrob::Robot& robot) {
        const int way = way_out(Get_Sensors(robot), robot.description().swing_radius);
        if (way == 0 || turning == 0) turning = way;  // keep one direction, or it gets stuck in a corner

        const double speed = std::min(robot.number("speed"), robot.description().max_speed);
        if (turning == 0) {
            Send_Command(robot, simrob::arc(robot, speed, 0));
        } else if (robot.steers()) {  // a car cannot turn on the spot, so it reverses
            Send_Command(robot, simrob::steer(-speed, -0.5 * turning));
        } else {
            Send_Command(robot, simrob::turn(0, turning));
        }
        Send_Report(robot, {turning == 0 ? "driving" : "turning"});  // the window shows this
        return simrob::Status::running;
    }
};

// A parameter is {name, type, default, help}. To set it, add: --param speed=0.3
SIMROB_CONTROLLER(Controller, "Avoids obstacles", {{"speed", "speed", "0.4", "How fast it drives"}})
