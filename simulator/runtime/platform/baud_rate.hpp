// Any speed of a serial port, and not only those that POSIX lists.
#pragma once

namespace simrob::host {

/// False if the port refuses it, or comes no nearer than 3%.
bool set_baud_rate(int port, unsigned baud);

}  // namespace simrob::host
