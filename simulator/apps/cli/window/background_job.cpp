#include "apps/cli/window/background_job.hpp"

namespace simrob::host {

BackgroundJob::BackgroundJob(const std::string& title, Work work)
    : report_{title}, thread_([this, work = std::move(work)](const std::stop_token& stop) { perform(work, stop); }) {}

JobReport BackgroundJob::report() const {
    const std::scoped_lock lock(mutex_);
    return report_;
}

void BackgroundJob::perform(const Work& work, const std::stop_token& stop) {
    const Publish publish = [&](JobReport news) {
        const std::scoped_lock lock(mutex_);
        news.title = report_.title;
        report_ = std::move(news);
    };
    try {
        work(stop, publish);
    } catch (const std::exception& error) {
        if (!stop.stop_requested()) publish({.headline = "This did not work", .detail = error.what()});
    }
    const std::scoped_lock lock(mutex_);
    if (stop.stop_requested()) report_.title += " (stopped early)";
    report_.is_running = false;
}

}  // namespace simrob::host
