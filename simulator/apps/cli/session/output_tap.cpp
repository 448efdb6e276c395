#include "apps/cli/session/output_tap.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

namespace simrob::host {

OutputTap::OutputTap() : reader_([this](const std::stop_token& stop) { pass_on(stop); }) {}

void OutputTap::pass_on(const std::stop_token& stop) {
    constexpr int patience = 50;  // ms
    constexpr std::size_t most_kept = 6000;
    std::array<char, 4096> bytes{};
    while (true) {
        pollfd watched{pipe_.reading.get(), POLLIN, 0};
        const ssize_t count = poll(&watched, 1, patience) > 0 ? read(watched.fd, bytes.data(), bytes.size()) : 0;
        if (count <= 0 && stop.stop_requested()) return;
        if (count <= 0) continue;
        std::fwrite(bytes.data(), 1, count, stderr);

        const std::lock_guard lock(mutex_);
        text_.append(bytes.data(), count);
        if (text_.size() <= most_kept) continue;
        const std::size_t line_end = text_.find('\n', text_.size() - most_kept);
        text_.erase(0, line_end < text_.size() - 1 ? line_end + 1 : text_.size() - most_kept);
    }
}

std::string OutputTap::text() const {
    const std::lock_guard lock(mutex_);
    return text_;
}

void OutputTap::clear() {
    const std::lock_guard lock(mutex_);
    text_.clear();
}

}  // namespace simrob::host
