// Parks as it has learnt to from examples. The net makes every decision; this file only hands it the readings, and
// passes on what it answers. `simrob train` makes its weights.
#include <simrob/helpers/limits.hpp>
#include <simrob/jordan/driver.hpp>

namespace {

namespace jordan = simrob::jordan;

class ParkJordan {
public:
    explicit ParkJordan(const simrob::Robot& robot)
        : weights_(jordan::read_weights(robot.text("weights"))), driver_(weights_), pull_out_(robot.flag("pull_out")) {
        try {
            rangers_ = jordan::find_rangers(weights_.layout, robot.description(), robot.period());
        } catch (const std::invalid_argument& difference) {
            throw std::invalid_argument(
                "the net in '" + robot.text("weights") + "' was trained for another robot: " + difference.what() +
                ". Train one for this robot with `simrob train`, and give --param weights=FILE");
        }
    }

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        const simrob::Odometry odometry = sensors.odometry();
        jordan::Percept percept{{}, odometry.yaw, odometry.speed, odometry.turn_rate, pull_out_};
        for (const std::size_t ranger : rangers_) {
            percept.ranges.push_back(sensors[ranger][0]);
        }

        const jordan::Action action = driver_.step(percept);
        Send_Command(robot, within_limits(robot, simrob::steer(action.speed, action.steer)));
        Send_Report(robot, {action.state, {{"certainty", action.certainty}}});

        if (action.state == jordan::gave_up_state) return simrob::Status::gave_up;
        return action.state == jordan::done_state ? simrob::Status::done : simrob::Status::running;
    }

private:
    jordan::Weights weights_;
    jordan::Driver driver_;
    bool pull_out_;
    std::vector<std::size_t> rangers_;  ///< places among the robot's sensors
};

}  // namespace

SIMROB_CONTROLLER(ParkJordan,
                  "Finds a gap on the right and parks in it, with a neural net that has learnt from examples",
                  {{"weights", "path", "park_jordan.weights", "A weights file written by `simrob train`"},
                   {"pull_out", "flag", "false", "After parking, pull out again and rejoin the lane"}})
