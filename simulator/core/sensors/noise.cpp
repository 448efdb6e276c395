#include "core/sensors/noise.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace simrob::host {
namespace {

constexpr unsigned quantile_bits = 12;
using Quantiles = std::array<float, 1U << quantile_bits>;

/// Of the standard normal distribution, by Newton's method from the middle outwards.
Quantiles find_quantiles() {
    Quantiles quantiles{};
    constexpr std::size_t half = quantiles.size() / 2;
    double x = 0;
    for (std::size_t i = 0; i < half; ++i) {
        for (int iteration = 0; iteration < 6; ++iteration) {
            const double excess = std::erf(x / std::numbers::sqrt2) - (static_cast<double>(i) + 0.5) / half;
            x -= excess * std::sqrt(std::numbers::pi / 2) * std::exp(x * x / 2);
        }
        quantiles[half + i] = static_cast<float>(x);
        quantiles[half - 1 - i] = static_cast<float>(-x);
    }
    return quantiles;
}

}  // namespace

void Noise::draw_many(double sigma, std::span<float> draws) {
    const auto scale = static_cast<float>(sigma * factor_);
    if (!(scale > 0)) return std::fill(draws.begin(), draws.end(), 0.0F);
    static const Quantiles quantiles = find_quantiles();
    for (std::size_t i = 0; i < draws.size();) {
        std::uint64_t bits = stream_();
        for (const std::size_t end = std::min<std::size_t>(i + 64 / quantile_bits, draws.size()); i < end; ++i) {
            draws[i] = scale * quantiles[bits % quantiles.size()];
            bits >>= quantile_bits;
        }
    }
}

}  // namespace simrob::host
