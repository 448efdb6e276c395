// Sends one command for ever: the way to try out a robot or a sensor.
#include <simrob/controller.hpp>

namespace {

class Constant {
public:
    explicit Constant(const simrob::Robot& robot) {
        const double speed = robot.number("speed");
        const double steer = robot.number("steer");
        const double turn_rate = robot.number("turn_rate");
        if (steer != 0 && turn_rate != 0) throw std::invalid_argument("give either steer or turn_rate, not both");
        const bool steers = steer != 0 || (turn_rate == 0 && robot.steers());
        command_ = steers ? simrob::steer(speed, steer) : simrob::turn(speed, turn_rate);
    }

    simrob::Status step(const simrob::Robot& robot) const {
        Send_Command(robot, command_);
        return simrob::Status::running;
    }

private:
    simrob::Command command_;
};

}  // namespace

SIMROB_CONTROLLER(Constant, "Drives at a constant speed and steering angle or turn rate",
                  {{"speed", "speed", "0", "Forward speed; negative reverses"},
                   {"steer", "angle", "0", "Steering angle, for a robot that steers; positive is left"},
                   {"turn_rate", "turn_rate", "0", "Turn rate, for a differential robot; positive is left"}})
