#include "control/worker_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>

#include <array>
#include <cmath>
#include <utility>
#include "control/plugin/plugin_image.hpp"
#include "control/process_meters.hpp"
#include "control/stop_causes.hpp"
#include "model/file_source.hpp"

namespace simrob {
namespace {

/// The student's own environment wins, except where a run would not be repeatable.
Launch python_launch(const Hosting& hosting) {
    const char* chosen = std::getenv("SIMROB_PYTHON");
    Launch launch{.arguments = {chosen != nullptr ? chosen : "python3", "-B", "-u",
                                (hosting.prefix / "share/simrob/python/simrob_worker.py").string()},
                  .environment = {{"PYTHONHASHSEED", "0"}},
                  .on_terminal = hosting.in_process};
    // NumPy would reserve memory for a thread on every core.
    if (std::getenv("OPENBLAS_NUM_THREADS") == nullptr) launch.environment.emplace_back("OPENBLAS_NUM_THREADS", "1");
    return launch;
}

/// A plugin that is built with -fsanitize=address needs that library loaded before any other.
Launch plugin_launch(const ControllerFile& file, const Hosting& hosting) {
    Launch launch{{(hosting.prefix / "lib/simrob/simrob-worker").string()}};
    if (const std::string runtime = needed_library(file.content, "libasan."); !runtime.empty()) {
        launch.environment = {{"LD_PRELOAD", runtime},
                              {"ASAN_OPTIONS", fmt::format("abort_on_error=1:detect_leaks=0:hard_rss_limit_mb={}",
                                                           hosting.most_memory / 1'000'000)}};
    }
    return launch;
}

/// It reserves terabytes.
bool has_sanitizer([[maybe_unused]] const ControllerFile& file) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return true;
#else
    return !needed_library(file.content, "libasan.").empty();
#endif
}

}  // namespace

bool is_python_file(const std::filesystem::path& path) {
    return lower_case(path.extension().string()) == ".py";
}

WorkerProcess::WorkerProcess(ControllerFile file, const Hosting& hosting)
    : file_(std::move(file)), hosting_(hosting), inbox_(from_worker_.reading.get()) {
    const bool is_python = is_python_file(file_.path);
    Launch launch = is_python ? python_launch(hosting) : plugin_launch(file_, hosting);
    launch.descriptors = {{wire::request_descriptor, to_worker_.reading.get()},
                          {wire::reply_descriptor, from_worker_.writing.get()}};
    if (hosting.output && !hosting.in_process) {
        launch.descriptors.insert(launch.descriptors.end(),
                                  {{STDOUT_FILENO, *hosting.output}, {STDERR_FILENO, *hosting.output}});
    }
    is_memory_capped_ = !hosting.in_process && !has_sanitizer(file_);
    if (is_memory_capped_) launch.most_memory = hosting.most_memory;
    try {
        child_.emplace(launch);
    } catch (const SystemError& error) {
        throw SystemError(
            fmt::format("{}; {}", error.what(),
                        is_python ? "install Python 3, or name it in SIMROB_PYTHON" : "install SimRob again"));
    }
    from_worker_.writing = Descriptor();
    fcntl(to_worker_.writing.get(), F_SETFL, O_NONBLOCK);
}

WorkerProcess::~WorkerProcess() {
    to_worker_.writing = Descriptor();
    if (child_) child_->wait(std::min(hosting_.step_budget, 2.0));
}

void WorkerProcess::send_some() {
    const std::string& bytes = requests.bytes;
    if (bytes.empty()) return;
    sent_ += std::max<ssize_t>(write(to_worker_.writing.get(), bytes.data() + sent_, bytes.size() - sent_), 0);
    if (sent_ < bytes.size()) return;
    requests.bytes.clear();
    sent_ = 0;
}

std::optional<wire::Message> WorkerProcess::receive(double budget) {
    if (std::optional<wire::Message> message = inbox_.take()) return message;
    const CoreSharing::Wait on_one_core(cores_, child_->id());
    WorkerClock stopwatch(child_->id());
    while (true) {
        if (std::optional<wire::Message> message = inbox_.take()) return message;
        if (stopwatch.read() > budget) return std::nullopt;
        send_some();
        std::array<pollfd, 2> pipes{{{from_worker_.reading.get(), POLLIN}, {to_worker_.writing.get(), POLLOUT}}};
        const int ready = poll(pipes.data(), requests.bytes.empty() ? 1 : 2, WorkerClock::slice_ms);
        // A process that it forked may hold the pipe open after its death.
        const bool has_ended = ready > 0 ? pipes[0].revents != 0 && !inbox_.fill() : child_->wait(0).has_value();
        if (has_ended) {
            child_->wait(1);
            return std::nullopt;
        }
    }
}

std::pair<std::string, std::string> WorkerProcess::examine(wire::Message& message) const {
    if (message.kind() == wire::Kind::stopped) {
        wire::Stop stop;
        message(stop);
        return {describe_stop(stop, hosting_.most_memory), describe_stack(stop.stack, child_->id(), file_)};
    }
    if (message.kind() != wire::Kind::failed) throw wire::Garbled();
    wire::Failure failure;
    message(failure);
    const bool lacked_memory = failure.cause == std::bad_alloc().what() || failure.cause.starts_with("MemoryError");
    // A bundled controller's complaint is about its input, and not about a line of the user's.
    const bool is_bundled = file_.path.parent_path() == hosting_.prefix / "lib/simrob/plugins";
    return {lacked_memory ? describe_lack_of_memory(hosting_.most_memory) : failure.cause,
            is_bundled ? "" : failure.traceback + describe_stack(failure.stack, child_->id(), file_)};
}

std::string WorkerProcess::explain_silence(double budget, std::string_view activity) {
    if (const std::optional<ProcessEnd> end = child_->wait(0)) {
        if (end->exit_status == wire::lost_link_status) return damaged_link;
        return describe_stop(
            {static_cast<std::uint64_t>(end->signal), end->signal != 0 ? UINT64_MAX : end->exit_status},
            hosting_.most_memory);
    }
    std::string report = fmt::format(
        "it was still {} after its time budget of {:g} s. Look for an endless loop, or raise "
        "--step-budget",
        activity, budget);
    const double resident = memory_of(child_->id()).resident;
    if (resident > static_cast<double>(hosting_.most_memory) / 5) {
        report += fmt::format(". It had also taken {:.0f} MB of memory", resident / 1e6);
    }
    tgkill(child_->id(), child_->id(), SIGUSR1);
    constexpr double time_to_say_where = 0.25;  // s
    while (std::optional<wire::Message> message = receive(time_to_say_where)) {
        if (message->kind() >= wire::Kind::failed) return report + examine(*message).second;
    }
    return report;
}

wire::Message WorkerProcess::expect(wire::Kind kind, double budget, std::string_view activity) {
    if (!child_) throw ControllerError("its process has already ended");
    std::optional<wire::Message> message = receive(hosting_.in_process ? HUGE_VAL : budget);
    if (!message) give_up(explain_silence(budget, activity));
    if (message->kind() == kind) return *message;

    const auto [cause, places] = examine(*message);
    if (message->kind() == wire::Kind::stopped) give_up(cause + places);
    throw ControllerError(cause + places);  // the worker can still clean up
}

void WorkerProcess::check_memory() {
    if (is_memory_capped_ && memory_of(child_->id()).data > static_cast<double>(hosting_.most_memory)) {
        give_up(describe_lack_of_memory(hosting_.most_memory));
    }
}

void WorkerProcess::shut_down(double budget) {
    if (!child_) return;
    to_worker_.writing = Descriptor();
    try {
        if (std::optional<wire::Message> message = receive(hosting_.in_process ? HUGE_VAL : budget)) {
            const auto [cause, places] = examine(*message);
            give_up(cause + places);
        }
    } catch (const wire::Garbled&) {
        give_up(damaged_link);
    }
    const std::optional<ProcessEnd> end = child_->wait(0);
    if (!end || end->exit_status != 0 || end->signal != 0) give_up(explain_silence(budget, "cleaning up"));
}

void WorkerProcess::give_up(const std::string& report) {
    child_.reset();
    throw ControllerError(report);
}

}  // namespace simrob
