// Moves weights down their gradient.
#pragma once

#include <simrob/jordan/net.hpp>

#include "core/model/random.hpp"

namespace simrob::host::training {

/// Random weights. Its notes fade over anything from a tick to a few hundred.
jordan::Net untrained_net(const jordan::Shape& shape, RandomStream& random);

/// Of each layer's weights, with its bias as a last column.
using Momentum = std::array<jordan::Matrix, 3>;

Momentum no_momentum(const jordan::Shape& shape);

/// Descent with momentum, in which each layer's step is made orthogonal (Keller Jordan and others, "Muon", 2024).
/// Rare directions then move as fast as common ones. `rate` is the share of the full step to take.
void descend(Momentum& momentum, jordan::Layers& layers, const jordan::Layers& gradient, float rate);

}  // namespace simrob::host::training
