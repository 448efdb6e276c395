// Lets the host know where a controller was when it crashed, threw, exited or ran out of time.
#pragma once

#include "runtime/control/plugin/wire.hpp"

namespace simrob::host {

/// From now on a fatal signal, a call of exit, or the host's SIGUSR1 sends a wire::Stop.
void report_stops();

/// Inside a `catch`, where the last exception was thrown. Otherwise where this is called.
wire::Stack stack_of_failure();

}  // namespace simrob::host
