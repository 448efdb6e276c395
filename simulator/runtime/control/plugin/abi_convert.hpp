// Between the simulator's types and the SDK's C structs.
#pragma once

#include <simrob/controller.h>

#include <deque>
#include <vector>

#include "core/model/signals.hpp"
#include "runtime/control/plugin/controller.hpp"
#include "runtime/control/plugin/setup.hpp"

namespace simrob::host {

/// Points into the brief, which must outlive it.
class AbiRobot {
public:
    explicit AbiRobot(const RobotBrief& brief);
    AbiRobot(const AbiRobot&) = delete;
    AbiRobot& operator=(const AbiRobot&) = delete;
    ~AbiRobot() = default;

    const SimrobRobot& get() const { return robot_; }

private:
    std::deque<SimrobNamedValue> properties_;
    std::deque<std::vector<const SimrobNamedValue*>> property_lists_;
    std::deque<SimrobSensor> sensors_;
    std::vector<const SimrobSensor*> sensor_list_;
    std::deque<SimrobActuator> actuators_;
    std::vector<const SimrobActuator*> actuator_list_;
    SimrobRobot robot_{};
};

// These throw ControllerError for anything that breaks the SDK's rules.
/// Replaces the decision's command unless this one has only actuations, and adds to its actuations.
void read_command(const SimrobCommand* command, const RobotBrief& robot, Decision& decision);
/// Adds to the decision's report. A state, or a value or drawing of the same name, replaces an earlier one.
void read_report(const SimrobReport* report, Decision& decision);

}  // namespace simrob::host
