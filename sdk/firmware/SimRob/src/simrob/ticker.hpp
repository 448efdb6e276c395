// Tells when something is due that should happen at a steady rate.
#pragma once

#include <stdint.h>

namespace simrob {

class Ticker {
public:
    explicit Ticker(double rate) : period_(static_cast<uint32_t>(1e6 / rate)) {}

    /// True once in each period. Periods that were missed altogether are not made up for.
    bool take_due(uint32_t now) {
        if (now - last_ < period_) return false;
        last_ += period_;
        if (now - last_ >= period_) last_ = now;
        return true;
    }

private:
    uint32_t period_;
    uint32_t last_ = 0;
};

}  // namespace simrob
