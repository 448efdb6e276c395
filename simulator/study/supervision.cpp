#include "study/supervision.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>

namespace simrob {
namespace {

/// Empties a pipe, and keeps the start and the end of what came through it.
class Capture {
public:
    explicit Capture(std::size_t kept) : half_(kept / 2) { fcntl(pipe.reading.get(), F_SETFL, O_NONBLOCK); }

    /// Takes a bounded amount, so that a flood cannot keep the caller from its clock. That is all that a pipe holds.
    void drain() {
        std::array<char, 1 << 16> chunk;
        for (int round = 0; round < 16; ++round) {
            const ssize_t count = read(pipe.reading.get(), chunk.data(), chunk.size());
            if (count <= 0) return;
            text_.append(chunk.data(), count);
            const std::size_t surplus = text_.size() - std::min(text_.size(), 2 * half_);
            if (surplus > 0) text_.erase(half_, surplus);
            dropped_ += surplus;
        }
    }

    std::string text() const {
        if (dropped_ == 0) return text_;
        return fmt::format("{}\n[{} bytes left out]\n{}", text_.substr(0, half_), dropped_, text_.substr(half_));
    }

    Pipe pipe;

private:
    std::size_t half_;
    std::string text_;
    std::uint64_t dropped_ = 0;
};

/// Stops counting at `most`, since a huge tree takes long to walk.
bool holds_more_than(const std::filesystem::path& folder, std::uint64_t most) {
    constexpr std::uint64_t block = 4096;  // what even an empty file costs
    std::uint64_t bytes = 0;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end; entry != end && bytes <= most;
         entry.increment(error)) {
        std::error_code no_size;
        const std::uint64_t size = entry->file_size(no_size);
        bytes += block + (no_size ? 0 : size);
    }
    return bytes > most;
}

}  // namespace

Supervised supervise(Launch launch, const Allowance& allowance, const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    using Excess = Supervised::Excess;
    Capture output(4 << 20);
    Capture messages(16 << 10);
    launch.descriptors = {{STDOUT_FILENO, output.pipe.writing.get()}, {STDERR_FILENO, messages.pipe.writing.get()}};
    launch.environment.emplace_back("TMPDIR", allowance.folder);
    launch.most_file_size = allowance.disk;
    ChildProcess child(launch);

    const auto deadline = Clock::now() + std::chrono::duration<double>(allowance.seconds);
    auto next_measurement = Clock::now();
    Supervised result;
    while (result.excess == Excess::none && !child.wait(0)) {
        if (stop.stop_requested()) throw Stopped();
        std::array<pollfd, 2> pipes{{{output.pipe.reading.get(), POLLIN}, {messages.pipe.reading.get(), POLLIN}}};
        poll(pipes.data(), pipes.size(), 10);
        output.drain();
        messages.drain();
        if (Clock::now() > deadline) result.excess = Excess::time;
        if (Clock::now() < next_measurement) continue;
        if (holds_more_than(allowance.folder, allowance.disk)) result.excess = Excess::disk;
        next_measurement = Clock::now() + std::chrono::milliseconds(100);
    }
    if (result.excess != Excess::none) kill(child.id(), SIGTERM);  // it may have something to save
    constexpr double grace = 1;                                    // s
    result.end = child.wait(result.excess == Excess::time ? grace : 0).value_or(ProcessEnd{.signal = SIGKILL});
    if (holds_more_than(allowance.folder, allowance.disk)) result.excess = Excess::disk;
    output.drain();
    messages.drain();
    result.output = output.text();
    result.messages = messages.text();
    return result;
}

}  // namespace simrob
