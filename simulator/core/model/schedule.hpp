// Events at a steady rate on a clock that moves in fixed steps.
#pragma once

#include <cstdint>

namespace simrob::host {

/// Absorbs rounding when times that should be equal are compared. Seconds.
inline constexpr double time_tolerance = 1e-7;

/// Whether a clock with this step can keep up with `rate` events a second.
inline bool fits_step(double rate, double step) {
    return rate * step <= 1 + 1e-9;
}

/// Event n happens at the first step at or after n / rate, so the mean rate is exact whatever the step.
class Schedule {
public:
    /// A `phase` of up to one period brings the second event forward to that time, and all later ones with it.
    explicit Schedule(double rate, double phase = 0) : rate_(rate), shift_(phase > 0 ? phase - 1 / rate : 0) {}

    /// The first time at which `take_due` is true.
    double next() const { return next_; }

    /// True once for each event.
    bool take_due(double time) {
        if (time < next_) return false;
        next_ = static_cast<double>(++taken_) / rate_ + shift_ - time_tolerance;
        return true;
    }

private:
    double rate_;
    double shift_;
    double next_ = shift_ - time_tolerance;
    std::uint64_t taken_ = 0;
};

}  // namespace simrob::host
