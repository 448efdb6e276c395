// The directions from which a target could come all the way up to a robot unseen.
#pragma once

#include "tools/coverage/sensor_bench.hpp"
#include "tools/coverage/settings.hpp"
#include "tools/coverage/stretch.hpp"

namespace simrob::host::coverage {

/// From the footprint's centre, anticlockwise. Each starts in [-pi, pi), and one that spans the rear ends above pi.
std::vector<Stretch> find_blind_bearings(SensorBench& bench, const Settings& settings);

}  // namespace simrob::host::coverage
