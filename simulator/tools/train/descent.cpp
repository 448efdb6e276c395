#include "tools/train/descent.hpp"

namespace simrob::host::training {
namespace {

/// Brings all singular values near 1, by a Newton-Schulz iteration with Muon's coefficients.
jordan::Matrix orthogonalised(const jordan::Matrix& matrix) {
    if (matrix.rows() > matrix.cols()) return orthogonalised(matrix.transpose()).transpose();
    jordan::Matrix result = matrix / (matrix.norm() + 1e-12F);
    for (int iteration = 0; iteration < 5; ++iteration) {
        const jordan::Matrix square = result * result.transpose();
        const jordan::Matrix factor = 2.0315F * square * square - 4.7750F * square;
        result = 3.4445F * result + factor * result;
    }
    return result;
}

}  // namespace

jordan::Net untrained_net(const jordan::Shape& shape, RandomStream& random) {
    jordan::Net net{shape, jordan::zero_layers(shape)};
    for (jordan::Layer& layer : net.layers) {
        const double gain = &layer == &net.layers.back() ? 0.3 : 1;
        const double spread = gain * std::sqrt(2.0 / static_cast<double>(layer.weights.cols()));
        for (float& weight : layer.weights.reshaped()) {
            weight = static_cast<float>(spread * random.normal());
        }
    }
    for (float& gate : net.layers.back().bias.tail(shape.notes)) {
        gate = static_cast<float>(-6 * random.uniform());
    }
    return net;
}

Momentum no_momentum(const jordan::Shape& shape) {
    Momentum momentum;
    const jordan::Layers layers = jordan::zero_layers(shape);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        momentum[i].setZero(layers[i].weights.rows(), layers[i].weights.cols() + 1);
    }
    return momentum;
}

void descend(Momentum& momentum, jordan::Layers& layers, const jordan::Layers& gradient, float rate) {
    constexpr float full_step = 0.015F;
    constexpr float momentum_factor = 0.9F;
    constexpr float decay = 0.03F;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        jordan::Matrix slope(momentum[i].rows(), momentum[i].cols());
        slope << gradient[i].weights, gradient[i].bias;
        // Through hundreds of ticks a gradient now and then explodes. Only its direction is used.
        const float size = slope.norm();
        if (!std::isnormal(size)) continue;
        slope /= size;
        momentum[i] = momentum_factor * momentum[i] + slope;
        const jordan::Matrix change = rate * full_step * orthogonalised(slope + momentum_factor * momentum[i]);
        layers[i].weights = (1 - rate * full_step * decay) * layers[i].weights - change.leftCols(change.cols() - 1);
        layers[i].bias -= change.rightCols<1>();
    }
}

}  // namespace simrob::host::training
