// Drives blindly, and swings left and right about its first heading. No two commands in a row are the same.
#include <cmath>
#include <simrob/controller.hpp>

namespace {

class Wriggle {
public:
    explicit Wriggle(const simrob::Robot& robot)
        : speed_(robot.number("speed")), turn_rate_(robot.number("turn_rate")) {}

    simrob::Status step(const simrob::Robot& robot) const {
        Send_Command(robot, simrob::turn(speed_, turn_rate_ * std::cos(4 * Get_Sensors(robot).time())));
        return simrob::Status::running;
    }

private:
    double speed_;
    double turn_rate_;
};

}  // namespace

SIMROB_CONTROLLER(Wriggle, "The benchmark's jam",
                  {{"speed", "speed", "0", "Forward speed"}, {"turn_rate", "turn_rate", "0", "The greatest turn rate"}})
