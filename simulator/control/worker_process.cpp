#include "control/worker_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>

#include <array>
#include <cmath>
#include <utility>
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

/// The number at a place in one of the kernel's files on a process, or 0.
double process_figure(pid_t process, const char* file, int place) {
    std::ifstream figures(fmt::format("/proc/{}/{}", process, file));
    figures.imbue(std::locale::classic());
    double figure = 0;
    for (int i = 0; i <= place; ++i) {
        figures >> figure;
    }
    return figures ? figure : 0;
}

/// The time that a worker has had: not what it spent queuing for a busy processor, nor with the host suspended.
class Stopwatch {
public:
    static constexpr int slice_ms = 20;

    explicit Stopwatch(pid_t worker) : worker_(worker) {}

    /// Call after each wait of up to one slice.
    double read() {
        const auto now = std::chrono::steady_clock::now();
        constexpr double longest_credible_wait = 0.25;  // s
        waited_ +=
            std::min(std::chrono::duration<double>(now - std::exchange(last_, now)).count(), longest_credible_wait);
        if (waited_ < slice_ms * 1e-3) return 0;                               // spares quick steps the cost of asking
        const double queued = 1e-9 * process_figure(worker_, "schedstat", 1);  // since it started
        queued_at_first_ = std::min(queued_at_first_, queued);
        return waited_ - (queued - queued_at_first_);
    }

private:
    pid_t worker_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    double waited_ = 0;
    double queued_at_first_ = HUGE_VAL;
};

}  // namespace

bool is_python_file(const std::filesystem::path& path) {
    return lower_case(path.extension().string()) == ".py";
}

WorkerProcess::WorkerProcess(ControllerFile file, const Hosting& hosting)
    : file_(std::move(file)), hosting_(hosting), inbox_(from_worker_.reading.get()) {
    const bool is_python = is_python_file(file_.path);
    Launch launch =
        is_python ? python_launch(hosting) : Launch{{(hosting.prefix / "lib/simrob/simrob-worker").string()}};
    launch.descriptors = {{wire::request_descriptor, to_worker_.reading.get()},
                          {wire::reply_descriptor, from_worker_.writing.get()}};
#ifndef __SANITIZE_ADDRESS__  // which reserves terabytes
    if (!hosting.in_process) launch.most_memory = hosting.most_memory;
#endif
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
    Stopwatch stopwatch(child_->id());
    while (true) {
        if (std::optional<wire::Message> message = inbox_.take()) return message;
        if (stopwatch.read() > budget) return std::nullopt;
        send_some();
        std::array<pollfd, 2> pipes{{{from_worker_.reading.get(), POLLIN}, {to_worker_.writing.get(), POLLOUT}}};
        const int ready = poll(pipes.data(), requests.bytes.empty() ? 1 : 2, Stopwatch::slice_ms);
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
    return {lacked_memory ? describe_lack_of_memory(hosting_.most_memory) : failure.cause,
            failure.traceback + describe_stack(failure.stack, child_->id(), file_)};
}

std::string WorkerProcess::explain_silence(double budget, std::string_view activity) {
    if (const std::optional<ProcessEnd> end = child_->wait(0)) {
        return describe_stop(
            {static_cast<std::uint64_t>(end->signal), end->signal != 0 ? UINT64_MAX : end->exit_status},
            hosting_.most_memory);
    }
    std::string report = fmt::format(
        "it was still {} after its time budget of {:g} s. Look for an endless loop, or raise "
        "--step-budget",
        activity, budget);
    const double resident = process_figure(child_->id(), "statm", 1) * static_cast<double>(sysconf(_SC_PAGESIZE));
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

void WorkerProcess::give_up(const std::string& report) {
    child_.reset();
    throw ControllerError(report);
}

}  // namespace simrob
