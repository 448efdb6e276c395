// Learns the formats of scenarios and robots from their readers, so that there is no second list of keys.
//
// It starts from a few example scenarios. For each key that a reader asks for, it tries a word, a list and a mapping,
// and notes what the reader expects in their place. It then tries valid values, since those can lead to further keys:
// `type: sonar` leads to `model`, and `model: acoustic` to `fading`. So an example is needed only where no valid value
// can be guessed, such as the name of a file or of a place.
#pragma once

#include "tools/schema/format.hpp"

namespace simrob::host {

class AssetCache;

/// `examples` are whole scenarios. The first must have a robot that can do every task.
void explore_formats(const std::vector<Value>& examples, AssetCache& assets, Formats& formats);

}  // namespace simrob::host
