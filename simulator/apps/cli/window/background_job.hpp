// Work that goes on beside the window, and tells how far it is.
#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "apps/viewer/workbench.hpp"

namespace simrob::host {

/// Its destructor stops the work, and waits for that.
class BackgroundJob {
public:
    /// Any thread may call it.
    using Publish = std::function<void(JobReport)>;
    using Work = std::function<void(const std::stop_token&, const Publish&)>;

    BackgroundJob(const std::string& title, Work work);

    JobReport report() const;
    void stop() { thread_.request_stop(); }

private:
    void perform(const Work& work, const std::stop_token& stop);

    mutable std::mutex mutex_;
    JobReport report_;
    std::jthread thread_;  ///< last, since it uses the others
};

}  // namespace simrob::host
