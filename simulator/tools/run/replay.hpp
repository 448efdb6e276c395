// Feeds a recording's readings to controllers, to find where they depart from it.
#pragma once

#include "core/model/run_spec.hpp"
#include "io/results/messages.hpp"
#include "runtime/simulation/comparison.hpp"

namespace simrob::host {

/// Of `spec` it takes the controllers, the parameters and the limits. A difference's robot is as the recording's.
Comparison replay_to_controllers(RecordingReader& recording, const RunSpec& spec, const Likeness& likeness,
                                 const Messages& messages);

}  // namespace simrob::host
