#include "control/process_meters.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

namespace simrob {
namespace {

/// The first numbers in one of the kernel's files on a process; 0 for those that are missing.
std::array<double, 6> process_figures(pid_t process, const char* name) {
    std::ifstream file(fmt::format("/proc/{}/{}", process, name));
    file.imbue(std::locale::classic());
    std::array<double, 6> figures{};
    for (double& figure : figures) {
        file >> figure;
    }
    return figures;
}

bool is_error_output_full() {
    pollfd output{STDERR_FILENO, POLLOUT};
    return poll(&output, 1, 0) == 0;
}

}  // namespace

MemoryUse memory_of(pid_t process) {
    const auto pages = process_figures(process, "statm");
    const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
    return {.resident = pages[1] * page, .data = pages[5] * page};
}

double WorkerClock::read() {
    const auto now = std::chrono::steady_clock::now();
    constexpr double longest_credible_wait = 0.25;  // s
    const double wait =
        std::min(std::chrono::duration<double>(now - std::exchange(last_, now)).count(), longest_credible_wait);
    waited_ += wait;
    if (waited_ < slice_ms * 1e-3) return 0;  // spares quick steps the cost of asking

    const auto nanoseconds = process_figures(worker_, "schedstat");  // since it started
    const bool has_run = std::exchange(running_, nanoseconds[0]) != nanoseconds[0];
    if (!has_run && is_error_output_full()) waited_ -= wait;
    const double queued = 1e-9 * nanoseconds[1];
    queued_at_first_ = std::min(queued_at_first_, queued);
    return waited_ - (queued - queued_at_first_);
}

}  // namespace simrob
