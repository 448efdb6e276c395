#include "apps/cli/window/real_time_source.hpp"

#include "runtime/platform/application/interruption.hpp"

namespace simrob::host {

void RealTimeSource::finish() {
    stop();
    if (!has_begun_) advance();
    if (running_.valid()) running_.get();
}

Snapshot RealTimeSource::snapshot() const {
    const std::lock_guard lock(mutex_);
    return latest_;
}

/// The run starts only now, so that nothing moves before the window can be seen.
void RealTimeSource::advance() {
    if (!std::exchange(has_begun_, true)) {
        running_ = std::async(std::launch::async, [this] {
            return run_.perform([this](const Snapshot& tick) {
                const std::lock_guard lock(mutex_);
                latest_ = tick;
            });
        });
    }
    if (running_.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) return;
    const std::optional<RunSummary> summary = running_.get();
    ending_ = summary ? Ending{summary->good, summary->outcome, summary->detail}
                      : Ending{false, "stopped", "It will not move again. Start the command anew."};
}

bool RealTimeSource::interrupted() const {
    return is_interruption_pending();
}

}  // namespace simrob::host
