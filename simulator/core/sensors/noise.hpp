// One sensor's own source of chance.
#pragma once

#include <span>

#include "core/model/random.hpp"

namespace simrob::host {

class Noise {
public:
    /// `factor` is the scenario's, on every standard deviation and probability.
    Noise(const RandomStream& stream, double factor) : stream_(stream), factor_(factor) {}

    bool is_off() const { return factor_ == 0; }
    double draw(double sigma) { return sigma * factor_ > 0 ? sigma * factor_ * stream_.normal() : 0; }
    bool happens(double probability) { return probability * factor_ > 0 && stream_.uniform() < probability * factor_; }
    /// Replaces each with a draw of this standard deviation. Much quicker than `draw`, and cut off at 3.7 of them.
    void draw_many(double sigma, std::span<float> draws);

private:
    RandomStream stream_;
    double factor_;
};

}  // namespace simrob::host
