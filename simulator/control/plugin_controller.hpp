// A controller that runs a plugin in this process.
#pragma once

#include <memory>

#include "control/controller.hpp"
#include "control/params.hpp"

namespace simrob {

struct RobotModel;

struct ControllerSetup {
    const RobotModel& robot;  ///< must outlive the controller
    std::vector<ParamValue> params;
    std::uint64_t seed = 0;
    double period = 0;
};

/// The plugin's `create` runs at the start of the first step, so that it too can read the sensors.
std::unique_ptr<Controller> make_plugin_controller(Plugin plugin, ControllerSetup setup);

}  // namespace simrob
