// The host's end of a worker: it sends requests, waits for answers, and finds out why one does not come.
#pragma once

#include "runtime/control/hosting.hpp"
#include "runtime/control/plugin/wire.hpp"
#include "runtime/platform/backtrace.hpp"
#include "runtime/platform/child_process.hpp"
#include "runtime/platform/core_sharing.hpp"
#include "runtime/platform/process_meters.hpp"

namespace simrob::host {

/// It ends the report of a controller that has taken too long.
inline constexpr std::string_view step_budget_advice = ". If the code is only slow, `simrob run` takes --step-budget";

class WorkerProcess {
public:
    /// A Python worker for a .py file, and otherwise simrob-worker. Throws SystemError if it cannot be started.
    WorkerProcess(ControllerFile file, const Hosting& hosting);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    /// A sound worker gets one step's budget to clean up.
    ~WorkerProcess();

    const ControllerFile& file() const { return file_; }

    /// Requests wait here until an answer is awaited.
    wire::Writer requests;

    /// Reads the next answer into `values`. Without one within `budget` seconds, or with another kind, it throws a
    /// ControllerError that says what went wrong, and where. `activity` completes "it was still ...".
    template <typename... Values>
    void await(wire::Kind kind, double budget, std::string_view activity, Values&... values) {
        try {
            expect(kind, budget, activity)(values...);
        } catch (const wire::Garbled&) {
            give_up(damaged_link);
        }
    }

    /// Throws ControllerError if it holds more than its limit, as it can through the arrays that a library declares,
    /// or on a system that enforces none.
    void check_memory();
    /// Lets it run what comes at a program's end. Throws ControllerError if that fails or takes over `budget` seconds.
    void shut_down(double budget);

private:
    static constexpr const char* damaged_link =
        "it damaged its link to the simulator; look for a bad pointer, or a write or close on the wrong file "
        "descriptor";

    wire::Message expect(wire::Kind kind, double budget, std::string_view activity);
    /// Nothing if the time runs out or the worker ends.
    std::optional<wire::Message> receive(double budget);
    void send_some();
    /// The worker itself, and not a program that confines it.
    ProcessId worker_id();
    void supervise(bool is_last_time = false);
    void end_if_it_throws(const std::function<void()>& check);
    /// In the wait at hand, in seconds.
    double time_taken();

    struct Failure {
        std::string cause;
        std::string places;  ///< the lines that say where
        bool is_of_setup = false;
    };
    std::string places_of(const CallStack& stack);
    Failure examine(wire::Message& message);
    std::string explain_silence(double budget, std::string_view activity);
    [[noreturn]] void give_up(const std::string& report);

    ControllerFile file_;
    Hosting hosting_;
    bool is_memory_capped_ = false;
    std::size_t waits_ = 0;
    Pipe to_worker_;  ///< its reading end stays open here too, so that a write never raises SIGPIPE
    std::size_t sent_ = 0;
    Pipe from_worker_;
    wire::Inbox inbox_;
    std::optional<ChildProcess> child_;
    std::optional<UsageClock> clock_;
    ProcessId worker_id_ = 0;
    CoreSharing cores_;
};

/// The interpreter that runs Python controllers.
std::string chosen_python();
bool is_python_file(const std::filesystem::path& path);

}  // namespace simrob::host
