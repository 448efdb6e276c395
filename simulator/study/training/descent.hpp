// Moves weights down their gradient.
#pragma once

#include <simrob/jordan/net.hpp>

#include "model/random.hpp"

namespace simrob::training {

/// Random weights. Its notes fade over anything from a tick to a few hundred.
jordan::Net untrained_net(const jordan::Shape& shape, RandomStream& random);

/// Descent with momentum, in which each layer's step is made orthogonal (Keller Jordan and others, "Muon", 2024).
/// Rare directions then move as fast as common ones.
class Descent {
public:
    explicit Descent(const jordan::Shape& shape);

    /// `rate` is the share of the full step to take.
    void step(jordan::Layers& layers, const jordan::Layers& gradient, float rate);

private:
    std::array<jordan::Matrix, 3> momentum_;  ///< of each layer's weights, with its bias as a last column
};

}  // namespace simrob::training
