// A simulation's first robot stands in for a real one.
#pragma once

#include "runtime/link/device_server.hpp"
#include "tools/run/paced_run.hpp"

namespace simrob::host {

struct ServeRequest : RunRequest {
    LinkAddress address;
    DeviceServerOptions server;
    std::function<bool()> is_interrupted;
};

/// Starts the simulation, and listens. Throws LinkError. `request` must outlive the run.
std::unique_ptr<PacedRun> start_served_run(const ServeRequest& request);

}  // namespace simrob::host
