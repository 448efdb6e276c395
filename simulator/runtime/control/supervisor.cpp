#include "runtime/control/supervisor.hpp"

#include <fmt/format.h>

#include <array>

namespace simrob::host {
namespace {

constexpr std::size_t kept_at_each_end = 8 << 10;  // bytes of output

/// Stops counting past `most`, since a huge tree takes long to walk. A folder that cannot be read counts as full.
std::uint64_t bytes_in(const std::filesystem::path& folder, std::uint64_t most) {
    constexpr std::uint64_t block = 4096;  // what even an empty file costs
    std::uint64_t bytes = 0;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end; entry != end && bytes <= most;
         entry.increment(error)) {
        std::error_code no_size;
        const std::uint64_t size = entry->is_symlink(no_size) ? 0 : entry->file_size(no_size);
        bytes += block + (no_size ? 0 : size);
    }
    return error == std::errc::permission_denied ? UINT64_MAX : bytes;
}

}  // namespace

Supervisor::Supervisor(Sandbox sandbox, Allowance allowance, std::filesystem::path working_folder, std::stop_token stop)
    : sandbox_(std::move(sandbox)),
      allowance_(std::move(allowance)),
      working_folder_(std::move(working_folder)),
      stop_(std::move(stop)),
      bytes_at_start_(bytes_in(folder(), UINT64_MAX)) {
    set_nonblocking(output());
}

Launch Supervisor::prepare(Launch launch) const {
    launch.descriptors.insert(launch.descriptors.end(),
                              {{standard_output, pipe_.writing.get()}, {standard_error, pipe_.writing.get()}});
    launch.folder = working_folder_;
    launch.most_file_size = allowance_.disk;
    // NumPy would otherwise start a thread, with its memory, for each core.
    launch.environment.insert(launch.environment.end(), {{"OMP_NUM_THREADS", "1"}, {"OPENBLAS_NUM_THREADS", "1"}});
    return sandbox_.wrap(std::move(launch), folder());
}

void Supervisor::check(UsageClock& clock, bool must_measure) {
    if (stop_.stop_requested()) throw Stopped();
    const auto now = std::chrono::steady_clock::now();
    if (now - measured_at_ < std::chrono::milliseconds(100) && !must_measure) return;
    measured_at_ = now;
    if (time_spent_ + clock.total() > allowance_.seconds)
        throw Overrun(fmt::format("took over {:g} s of computer time", allowance_.seconds));
    if (const std::uint64_t most = bytes_at_start_ + allowance_.disk; bytes_in(folder(), most) > most)
        throw Overrun(fmt::format("wrote over {} MB", allowance_.disk / 1'000'000));
    double resident = 0;
    for (const ProcessId process : clock.tree.processes()) {
        resident += memory_of(process).resident;
    }
    if (const std::uint64_t most = 2 * allowance_.memory; resident > static_cast<double>(most))
        throw Overrun(fmt::format("took over {} MB of memory, counting all its processes", most / 1'000'000));
}

ProcessEnd Supervisor::run(std::vector<std::string> arguments) {
    ChildProcess child(prepare({.arguments = std::move(arguments), .most_memory = allowance_.memory}));
    UsageClock clock(child.id());
    // One that has ended still shows its CPU time, until it is waited for.
    for (clock.begin_wait(); !has_ended(child.id()); check(clock)) {
        wait_until_ready({{output()}}, UsageClock::slice / 2);
        clock.follow_wait(take_output() ? doubtful_share : 1);
    }
    check(clock, true);
    time_spent_ += clock.total();
    return sandbox_.unwrap(child.wait(1).value_or(ProcessEnd{EXIT_FAILURE}));
}

bool Supervisor::take_output() {
    std::array<char, 1 << 16> chunk;  // all that a pipe holds
    const std::string_view bytes = read_some(output(), chunk);
    printed_ += bytes;
    const std::size_t surplus = printed_.size() - std::min(printed_.size(), 2 * kept_at_each_end);
    if (surplus > 0) printed_.erase(kept_at_each_end, surplus);
    dropped_ += surplus;
    return bytes.size() > chunk.size() / 4;
}

std::string Supervisor::printed() {
    take_output();
    if (dropped_ == 0) return printed_;
    return fmt::format("{}\n[{} bytes left out]\n{}", printed_.substr(0, kept_at_each_end), dropped_,
                       printed_.substr(kept_at_each_end));
}

}  // namespace simrob::host
