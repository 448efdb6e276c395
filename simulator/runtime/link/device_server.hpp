// Puts a device on a connection, and keeps its time.
#pragma once

#include <functional>

#include "runtime/link/connection.hpp"
#include "runtime/link/faulty_line.hpp"

namespace simrob::host {

struct DeviceServerOptions {
    bool lockstep = false;  ///< the host keeps time, and not the wall clock
    LineFaults faults;      ///< in each direction
    std::uint64_t seed = 0;
};

/// Waits for a host, and returns when the device has finished or `should_stop` says so.
void serve_device(Device& device, Connection& connection, const DeviceServerOptions& options,
                  const std::function<bool()>& should_stop);

}  // namespace simrob::host
