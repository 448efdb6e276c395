// Any speed of a serial port, and not only those that POSIX lists.
#pragma once

#include "runtime/platform/descriptor.hpp"

namespace simrob::host {

/// False if the port refuses it, or comes no nearer than 3%.
bool set_baud_rate(SystemHandle port, unsigned baud);

}  // namespace simrob::host
