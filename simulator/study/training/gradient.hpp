// How wrong a net is on some lessons, and how each weight is to blame: backpropagation through time.
#pragma once

#include "study/training/lesson.hpp"

namespace simrob::training {

/// Sums over ticks.
struct Blame {
    double loss = 0;
    double ticks = 0;
    jordan::Layers gradient;  ///< of `loss`; empty unless it was asked for
};

enum class Wanted { loss, gradient };

/// The net is fed its own outputs, as when it drives. A state that it has no unit for counts for nothing.
Blame assess(const jordan::Weights& weights, std::vector<const Lesson*> lessons, Wanted wanted);

}  // namespace simrob::training
