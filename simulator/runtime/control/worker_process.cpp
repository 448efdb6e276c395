#include "runtime/control/worker_process.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "io/files/file_source.hpp"
#include "runtime/control/supervisor.hpp"
#include "runtime/platform/environment.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/platform/open_log.hpp"
#include "runtime/platform/plugin_image.hpp"
#include "runtime/platform/stop_causes.hpp"

namespace simrob::host {
namespace {

constexpr const char* python_advice =
    "install Python 3 and start SimRob again, or set the variable SIMROB_PYTHON to its path";

/// The student's own environment wins, except where a run would not be repeatable.
Launch python_launch(const Hosting& hosting) {
    const std::string python = hosting.supervisor != nullptr ? hosting.supervisor->sandbox().python : chosen_python();
    Launch launch{.arguments = {python, "-B", "-u", (hosting.prefix / "share/simrob/python/simrob_worker.py").string()},
                  .environment = {{"PYTHONHASHSEED", "0"}, {"SIMROB_PREFIX", hosting.prefix.string()}},
                  .on_terminal = hosting.in_process};
    if (hosting.supervisor != nullptr)
        launch.environment.emplace_back("SIMROB_FORBIDDEN", hosting.supervisor->sandbox().forbidden_parts);
    // NumPy would reserve memory for a thread on every core.
    if (!environment_variable("OPENBLAS_NUM_THREADS")) launch.environment.emplace_back("OPENBLAS_NUM_THREADS", "1");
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

/// As when a pager has yet to take what was printed.
bool is_error_output_full() {
    return !wait_until_ready({{standard_error, Awaited::For::writing}}, 0);
}

}  // namespace

std::string chosen_python() {
    const std::optional<std::string> chosen = environment_variable("SIMROB_PYTHON");
    return chosen ? *chosen : usual_python();
}

bool is_python_file(const std::filesystem::path& path) {
    return lower_case(path.extension().string()) == ".py";
}

WorkerProcess::WorkerProcess(ControllerFile file, const Hosting& hosting)
    : file_(std::move(file)), hosting_(hosting), inbox_(from_worker_.reading.get()) {
    const bool is_python = is_python_file(file_.path);
    Launch launch = is_python ? python_launch(hosting) : plugin_launch(file_, hosting);
    launch.descriptors = {{wire::request_descriptor, to_worker_.reading.get()},
                          {wire::reply_descriptor, from_worker_.writing.get()}};
    if (hosting.output && !hosting.in_process && hosting.supervisor == nullptr) {
        launch.descriptors.insert(launch.descriptors.end(),
                                  {{standard_output, *hosting.output}, {standard_error, *hosting.output}});
    }
    if (hosting.open_log) {
        launch.descriptors.emplace_back(open_log_descriptor, *hosting.open_log);
        launch.environment.emplace_back(open_log_variable, "1");
    }
    is_memory_capped_ = !hosting.in_process && !has_sanitizer(file_);
    if (is_memory_capped_) launch.most_memory = hosting.most_memory;
    try {
        child_.emplace(hosting.supervisor != nullptr ? hosting.supervisor->prepare(launch) : launch);
    } catch (const SystemError& error) {
        throw SystemError(fmt::format("{}; {}", error.what(), is_python ? python_advice : "install SimRob again"));
    }
    clock_.emplace(child_->id());
    from_worker_.writing = Descriptor();
    set_nonblocking(to_worker_.writing.get());
}

WorkerProcess::~WorkerProcess() {
    to_worker_.writing = Descriptor();
    if (child_) child_->wait(std::min(hosting_.step_budget, 2.0));
}

void WorkerProcess::send_some() {
    const std::string& bytes = requests.bytes;
    if (bytes.empty()) return;
    sent_ += write_some(to_worker_.writing.get(), std::string_view(bytes).substr(sent_));
    if (sent_ < bytes.size()) return;
    requests.bytes.clear();
    sent_ = 0;
}

ProcessId WorkerProcess::worker_id() {
    const std::size_t generation = hosting_.supervisor != nullptr ? hosting_.supervisor->sandbox().depth() : 0;
    if (generation > 0 && worker_id_ == 0) {
        if (const std::vector<ProcessId> all = clock_->tree.processes(); generation < all.size())
            worker_id_ = all[generation];
    }
    return worker_id_ != 0 ? worker_id_ : child_->id();
}

void WorkerProcess::supervise(bool is_last_time) {
    if (hosting_.supervisor != nullptr) end_if_it_throws([&] { hosting_.supervisor->check(*clock_, is_last_time); });
}

void WorkerProcess::end_if_it_throws(const std::function<void()>& check) {
    try {
        check();
    } catch (...) {
        child_.reset();
        throw;
    }
}

double WorkerProcess::time_taken() {
    if (Supervisor* supervisor = hosting_.supervisor) {
        const bool was_held_up = supervisor->take_output() || !requests.bytes.empty();
        const UsageClock::Wait& wait = clock_->follow_wait(was_held_up ? doubtful_share : 1);
        supervise();
        return wait.cpu + wait.asleep;
    }
    // Outside a marking, threads that run side by side count once.
    const UsageClock::Wait& wait = clock_->follow_wait(is_error_output_full() ? 0 : 1);
    return std::min(wait.cpu + wait.asleep, wait.wall);
}

std::optional<wire::Message> WorkerProcess::receive(double budget) {
    if (std::optional<wire::Message> message = inbox_.take()) return message;
    supervise();
    const CoreSharing::Wait on_one_core(cores_, worker_id());
    clock_->begin_wait();
    constexpr std::size_t waits_between_checks = 256;
    if (++waits_ % waits_between_checks == 0) check_memory();
    while (true) {
        send_some();
        const Awaited answer{from_worker_.reading.get()};
        const Awaited room{requests.bytes.empty() ? -1 : to_worker_.writing.get(), Awaited::For::writing};
        const Awaited output{hosting_.supervisor != nullptr ? hosting_.supervisor->output() : -1};
        const bool has_news = wait_until_ready({answer, room, output}, UsageClock::slice);
        // A process that it forked may hold the pipe open after its death.
        if (has_news ? !inbox_.fill() : child_->wait(0) && !wait_until_ready({answer}, 0)) {
            constexpr double time_to_die = 30;  // s; it takes moments, unless the machine is very busy
            child_->wait(hosting_.supervisor != nullptr ? time_to_die : 1);
            return std::nullopt;
        }
        if (std::optional<wire::Message> message = inbox_.take()) return message;
        if (!has_news) check_memory();
        const double taken = time_taken();
        if (taken > budget) return std::nullopt;
        constexpr double slow = 0.5;  // s; a quicker answer is worth waiting for, whatever has happened
        if (taken > slow && hosting_.while_waiting) end_if_it_throws(hosting_.while_waiting);
    }
}

std::string WorkerProcess::places_of(const CallStack& stack) {
    const Supervisor* supervisor = hosting_.supervisor;
    if (supervisor == nullptr) return describe_stack(stack, worker_id(), file_, {});
    return describe_stack(stack, worker_id(), file_, [&](Launch launch) {
        return supervisor->sandbox().wrap(std::move(launch), supervisor->folder());
    });
}

WorkerProcess::Failure WorkerProcess::examine(wire::Message& message) {
    if (message.kind() == wire::Kind::stopped) {
        wire::Stop stop;
        message(stop);
        return {describe_stop(stop.cause, !stop.stack.empty(), hosting_.most_memory), places_of(stop.stack)};
    }
    if (message.kind() != wire::Kind::failed) throw wire::Garbled();
    wire::Failure failure;
    message(failure);
    const bool lacked_memory = failure.cause == std::bad_alloc().what() || failure.cause == "bad allocation" ||
                               failure.cause.starts_with("MemoryError");
    // A bundled controller's complaint is about its input, and not about a line of the user's.
    const bool is_bundled = file_.path.parent_path() == hosting_.prefix / "lib/simrob/plugins";
    return {lacked_memory ? describe_lack_of_memory(hosting_.most_memory) : failure.cause,
            is_bundled ? "" : failure.traceback + places_of(failure.stack), failure.is_of_setup};
}

std::string WorkerProcess::explain_silence(double budget, std::string_view activity) {
    if (std::optional<ProcessEnd> end = child_->wait(0)) {
        if (hosting_.supervisor != nullptr) end = hosting_.supervisor->sandbox().unwrap(*end);
        if (end->exit_status == wire::lost_link_status) return damaged_link;
        // A submission could fake it, and so stop the marking of a class.
        if (end->exit_status == not_installed_status && waits_ == 1 && is_python_file(file_.path) &&
            hosting_.supervisor == nullptr)
            throw SystemError(fmt::format("'{}' does not start Python; {}", chosen_python(), python_advice));
        return describe_stop(
            {static_cast<std::uint64_t>(end->signal), end->signal != 0 ? UINT64_MAX : end->exit_status}, false,
            hosting_.most_memory);
    }
    std::string report = fmt::format("it was still {} after its time budget of {:g} s. Look for an endless loop{}",
                                     activity, budget, step_budget_advice);
    const double resident = memory_of(worker_id()).resident;
    if (resident > static_cast<double>(hosting_.most_memory) / 5) {
        report += fmt::format(". It had also taken {:.0f} MB of memory", resident / 1e6);
    }
    request_stack(worker_id());
    constexpr double time_to_say_where = 1;  // s; Python has to load its module for tracebacks
    while (std::optional<wire::Message> message = receive(time_to_say_where)) {
        if (message->kind() >= wire::Kind::failed) return report + examine(*message).places;
    }
    return report;
}

wire::Message WorkerProcess::expect(wire::Kind kind, double budget, std::string_view activity) {
    if (child_ && child_->is_inherited())
        throw SystemError("this simulation's controllers belong to the process that made it; after a fork, reset it");
    if (!child_) throw ControllerError("its process has already ended");
    std::optional<wire::Message> message = receive(hosting_.in_process ? HUGE_VAL : budget);
    if (!message) give_up(explain_silence(budget, activity));
    if (message->kind() == kind) return *message;

    const auto [cause, places, is_of_setup] = examine(*message);
    if (message->kind() == wire::Kind::stopped) give_up(cause + places);
    if (is_of_setup) throw ControllerSetupError(cause + places);
    throw ControllerError(cause + places);  // the worker can still clean up
}

void WorkerProcess::check_memory() {
    if (is_memory_capped_ && memory_of(worker_id()).data > static_cast<double>(hosting_.most_memory)) {
        give_up(describe_lack_of_memory(hosting_.most_memory));
    }
}

void WorkerProcess::shut_down(double budget) {
    if (!child_) return;
    supervise(true);
    to_worker_.writing = Descriptor();
    try {
        if (std::optional<wire::Message> message = receive(hosting_.in_process ? HUGE_VAL : budget)) {
            const Failure failure = examine(*message);
            give_up(failure.cause + failure.places);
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

}  // namespace simrob::host
