#include "tools/run/output_tap.hpp"

#include <array>

namespace simrob::host {

OutputTap::OutputTap() : reader_([this](const std::stop_token& stop) { pass_on(stop); }) {}

void OutputTap::pass_on(const std::stop_token& stop) {
    constexpr double patience = 0.05;  // s
    std::array<char, 4096> buffer{};
    while (true) {
        const int source = pipe_.reading.get();
        const std::string_view bytes = wait_until_ready({{source}}, patience) ? read_some(source, buffer) : "";
        if (bytes.empty() && stop.stop_requested()) return;
        if (bytes.empty()) continue;
        std::fwrite(bytes.data(), 1, bytes.size(), stderr);
        keep(bytes);
    }
}

void OutputTap::keep(std::string_view more) {
    constexpr std::size_t most_kept = 6000;
    const std::lock_guard lock(mutex_);
    text_ += more;
    if (text_.size() <= most_kept) return;
    const std::size_t line_end = text_.find('\n', text_.size() - most_kept);
    text_.erase(0, line_end < text_.size() - 1 ? line_end + 1 : text_.size() - most_kept);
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
