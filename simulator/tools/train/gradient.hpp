// A net's loss on some sequences, and its gradient by backpropagation through time.
#pragma once

#include "tools/train/sequence.hpp"

namespace simrob::host::training {

/// Sums over ticks.
struct Gradient {
    double loss = 0;
    double ticks = 0;
    jordan::Layers gradient;  ///< of `loss`; empty unless it was asked for
};

enum class Wanted { loss, gradient };

/// The net is fed its own outputs, as when it drives. A state that it has no unit for counts for nothing.
Gradient evaluate(const jordan::Weights& weights, std::vector<const Sequence*> sequences, Wanted wanted);

}  // namespace simrob::host::training
