#include "apps/cli/progress_bar.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

#include "runtime/platform/descriptor.hpp"

namespace simrob::host {
namespace {

constexpr const char* clear_line = "\r\033[K";

std::string rough_duration(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
    return seconds < 90 * 60 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

ProgressBar::ProgressBar(std::size_t total, std::size_t earlier)
    : total_(total), earlier_(earlier), is_on_terminal_(is_terminal(standard_error)) {}

void ProgressBar::clear() const {
    if (is_on_terminal_) std::fputs(clear_line, stderr);
}

void ProgressBar::show(std::size_t done) {
    const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_at_).count();
    if (elapsed - shown_at_ < (is_on_terminal_ ? 0.1 : 10)) return;
    shown_at_ = elapsed;

    constexpr std::size_t width = 30;
    const std::size_t whole = earlier_ + done;
    std::string line = fmt::format("[{:<{}}] {} of {}", std::string(width * whole / total_, '#'), width, whole, total_);
    if (done > 0)
        line +=
            ", " + rough_duration(elapsed * static_cast<double>(total_ - whole) / static_cast<double>(done)) + " left";
    std::fputs((is_on_terminal_ ? clear_line + line : line + '\n').c_str(), stderr);
}

}  // namespace simrob::host
