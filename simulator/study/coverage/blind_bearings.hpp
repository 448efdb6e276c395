// The directions from which a target could come all the way up to a robot unseen.
#pragma once

#include "study/coverage/sensor_bench.hpp"
#include "study/coverage/settings.hpp"
#include "study/coverage/stretch.hpp"

namespace simrob::coverage {

/// From the footprint's centre, anticlockwise. Each starts in [-pi, pi), and one that spans the rear ends above pi.
std::vector<Stretch> find_blind_bearings(SensorBench& bench, const Settings& settings);

}  // namespace simrob::coverage
