#include "apps/cli/real_time_source.hpp"

#include <utility>

#include "runtime/platform/application/interruption.hpp"

namespace simrob::host {

void RealTimeSource::play(Description description, Job job, const PlayOptions& options, const Console& console) {
    description_ = std::move(description);
    job_ = std::move(job);
    latest_ = description_.first;
    try {
        if (play_with_graphics(*this, options, console)) stop();
    } catch (...) {
        stop();
        running_ = {};  // which waits for it
        throw;
    }
    if (running_.valid()) running_.get();
    if (job_) job_();
}

void RealTimeSource::publish(Snapshot snapshot) {
    const std::lock_guard lock(mutex_);
    latest_ = std::move(snapshot);
}

bool RealTimeSource::is_stop_wanted() const {
    return is_stopped_ || is_interruption_pending();
}

Snapshot RealTimeSource::snapshot() const {
    const std::lock_guard lock(mutex_);
    return latest_;
}

/// The job starts only now, so that nothing moves before the window can be seen.
void RealTimeSource::advance() {
    if (job_) running_ = std::async(std::launch::async, std::exchange(job_, {}));
    if (running_.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) return;
    ending_ = running_.get().value_or(Ending{false, "stopped", "It will not move again. Start the command anew."});
}

bool RealTimeSource::interrupted() const {
    return is_interruption_pending();
}

}  // namespace simrob::host
