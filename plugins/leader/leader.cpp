// Leads a convoy: wanders, tells the others where it is, and waits for any that fall behind.
//
// Each member of a convoy broadcasts [x, y, how far it is behind its place]. It needs `radio` and `gps` sensors.
#include <map>
#include <simrob/helpers/pilot.hpp>

namespace {

class Leader {
public:
    explicit Leader(const simrob::Robot& robot)
        : pilot_(robot, robot.number("speed"), 0.6 * robot.width()),
          obstacles_(robot.description(), pilot_.horizon()),
          patience_(robot.number("patience")) {}

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        const simrob::Reading radio = sensors["radio"];
        for (const std::vector<double>& message : radio.records(1 + static_cast<std::size_t>(radio.property("size")))) {
            lags_[message.at(0)] = message.at(3);
        }
        const bool waits = std::any_of(lags_.begin(), lags_.end(), [&](auto& lag) { return lag.second > patience_; });

        const simrob::Command wander = pilot_.drive(obstacles_.update(sensors), 0);
        Send_Command(robot, waits ? simrob::arc(robot, 0, 0) : wander);
        const simrob::Reading gps = sensors["gps"];
        if (!std::isnan(gps[0])) Send_Command(robot, simrob::broadcast("radio", {gps[0], gps[1], 0}));
        Send_Report(robot, {waits ? "waiting" : "leading"});
        return simrob::Status::running;
    }

private:
    simrob::Pilot pilot_;
    simrob::Obstacles obstacles_;
    double patience_;
    std::map<double, double> lags_;  ///< the last that each follower reported, by its id
};

}  // namespace

SIMROB_CONTROLLER(Leader, "Wanders, and broadcasts its position for `follower` to follow",
                  {{"speed", "speed", "0.4", "Speed when nothing is near"},
                   {"patience", "length", "1.5",
                    "Wait while a follower is more than this distance behind where it should be"}})
