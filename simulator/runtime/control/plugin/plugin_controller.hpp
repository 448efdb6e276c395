// A controller that runs a plugin in this process.
#pragma once

#include <functional>
#include <memory>

#include "runtime/control/plugin/controller.hpp"
#include "runtime/control/plugin/plugin.hpp"

namespace simrob::host {

/// The plugin's `create` runs at the start of the first step, so that it too can read the sensors.
/// `on_failure` is called at the first mistake, while the plugin's own frames are still on the stack.
std::unique_ptr<Controller> make_plugin_controller(Plugin plugin, ControllerSetup setup,
                                                   std::function<void()> on_failure = {});

}  // namespace simrob::host
