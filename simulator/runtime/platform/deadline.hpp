// A time to wait until, by the steady clock.
#pragma once

#include <chrono>

namespace simrob::host {

class Deadline {
public:
    explicit Deadline(double seconds) : seconds_(seconds) {}

    double seconds_left() const { return seconds_ - std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;

    double seconds_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace simrob::host
