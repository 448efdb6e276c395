// Wanders: straight on where it can, and round whatever is in the way. Any drive and any range sensors will do.
#include <simrob/controller.hpp>
#include <simrob/helpers/pilot.hpp>

namespace {

class Avoid {
public:
    explicit Avoid(const simrob::Robot& robot)
        : pilot_(robot, robot.number_or("speed", 1.2 * robot.width()), robot.number_or("margin", 0.35 * robot.width())),
          obstacles_(robot.description(), pilot_.horizon()) {}

    simrob::Status step(const simrob::Robot& robot) {
        constexpr double straight_on = 0;
        Send_Command(robot, pilot_.drive(obstacles_.update(Get_Sensors(robot)), straight_on));
        Send_Report(robot, {pilot_.is_escaping() ? "escaping" : "driving"});
        return simrob::Status::running;
    }

private:
    simrob::Pilot pilot_;
    simrob::Obstacles obstacles_;
};

}  // namespace

SIMROB_CONTROLLER(Avoid, "Wanders and avoids obstacles, with any drive and range sensors",
                  {{"speed", "speed", nullptr, "Speed in the open (default: 1.2 robot widths a second)"},
                   {"margin", "length", nullptr, "Room to keep around the robot (default: 0.35 robot widths)"}})
