#include <algorithm>

#include "runtime/platform/process_meters.hpp"

namespace simrob::host {

void UsageClock::begin_wait() {
    read_at_ = Clock::now();
    last_.reset();
    wait_ = {};
}

const UsageClock::Wait& UsageClock::follow_wait(double own_fault) {
    own_fault_ = std::min(own_fault_, own_fault);
    const Clock::time_point now = Clock::now();
    if (now - read_at_ < std::chrono::duration<double>(slice)) return wait_;
    constexpr double longest_credible = 0.25;  // s
    const double wall = std::min(std::chrono::duration<double>(now - read_at_).count(), longest_credible);
    const Reading reading = measure();
    if (last_) {
        // The kernel adds a thread's time in the queue only once it runs, so none is asleep while one is queuing.
        const double awake = reading.awake - last_->awake;
        const double asleep = own_fault_ * reading.sleepiness * (awake < 0 ? 0 : std::max(wall - awake, 0.0));
        wait_ = {wait_.cpu + reading.cpu - last_->cpu, wait_.asleep + asleep, wait_.wall + wall};
        asleep_ += asleep;
    }
    last_ = reading;
    read_at_ = now;
    own_fault_ = 1;
    return wait_;
}

}  // namespace simrob::host
