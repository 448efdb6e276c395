// Boost.Process starts the program, but its other parts do not suit a library. Its timed wait forks or takes over
// SIGCHLD, its pipes leak into other threads' children, and its groups outlive a killed parent.
// tests/platform/child_process_test.cpp checks each of these.
#include "runtime/platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#define BOOST_POSIX_HAS_VFORK 1  // Boost goes by POSIX, which has dropped it
#include <boost/algorithm/string.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>

#include "core/model/errors.hpp"
#include "runtime/platform/deadline.hpp"

namespace simrob::host {
namespace {

namespace process = boost::process;

/// In this thread, while it lasts.
class BlockedSignals {
public:
    BlockedSignals() {
        sigset_t all{};
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before_);
    }
    BlockedSignals(const BlockedSignals&) = delete;
    BlockedSignals& operator=(const BlockedSignals&) = delete;
    ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

[[noreturn]] void cannot_start(const Launch& launch, int error) {
    throw SystemError(
        fmt::format("cannot start '{}': {}", launch.arguments.front(), std::generic_category().message(error)));
}

std::string program_of(const Launch& launch) {
    const std::string& name = launch.arguments.front();
    if (name.find('/') != std::string::npos) return name;
    const char* variable = std::getenv("PATH");
    std::vector<std::string> folders;
    boost::split(folders, std::string(variable != nullptr ? variable : "/bin:/usr/bin"), boost::is_any_of(":"));
    const std::string found = process::search_path(name, {folders.begin(), folders.end()}).string();
    if (found.empty()) cannot_start(launch, ENOENT);
    return std::filesystem::absolute(found);
}

process::environment environment_of(const Launch& launch) {
    process::environment environment;
    if (launch.inherits_environment) environment = process::environment(boost::this_process::environment());
    for (const auto& [name, value] : launch.environment) {
        environment.set(name, value);
    }
    return environment;
}

using Handover = std::vector<std::pair<int, Descriptor>>;

/// Copies with high numbers, so that putting one in its place overwrites no other.
Handover descriptors_of(const Launch& launch) {
    Handover handover;
    const auto add = [&](int theirs, int ours) {
        constexpr int above_theirs = 32;
        const Descriptor null(ours == null_device ? open("/dev/null", O_RDWR | O_CLOEXEC) : -1);
        const int copy = fcntl(ours == null_device ? null.get() : ours, F_DUPFD_CLOEXEC, above_theirs);
        if (copy < 0) cannot_start(launch, errno);
        handover.emplace_back(theirs, Descriptor(copy));
    };
    if (!launch.on_terminal) add(standard_input, null_device);
    for (const auto& [theirs, ours] : launch.descriptors) {
        add(theirs, ours);
    }
    return handover;
}

// The next four run in the new process, which still shares our memory, and so they make system calls only.

/// What nohup or a shell has set to be ignored stays so, but not what Python or a server ignores for its own sake.
void reset_signals() {
    for (int signal = 1; signal < NSIG; ++signal) {
        const bool was_ignored = std::signal(signal, SIG_DFL) == SIG_IGN;
        if (was_ignored && signal != SIGCHLD && signal != SIGPIPE && signal != SIGXFSZ) std::signal(signal, SIG_IGN);
    }
    sigset_t none{};
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// An end that closes signals the other's owner, which is a process or, if negative, a group.
bool arm(const Pipe& kill_on_close, pid_t owner) {
    return std::ranges::all_of(std::array{kill_on_close.reading.get(), kill_on_close.writing.get()}, [&](int end) {
        return fcntl(end, F_SETOWN, owner) == 0 && fcntl(end, F_SETSIG, SIGKILL) == 0 &&
               fcntl(end, F_SETFL, O_ASYNC) == 0;
    });
}

void cap_resource(decltype(RLIMIT_DATA) resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

bool prepare_child(const Launch& launch, const Handover& handover, const Pipe& kill_on_close) {
    if (!launch.on_terminal) setpgid(0, 0);
    if (!arm(kill_on_close, launch.on_terminal ? getpid() : -getpid())) return false;
    reset_signals();
    close_range(standard_error + 1, ~0U, CLOSE_RANGE_CLOEXEC);  // other code may have opened files without that flag
    dup2(standard_error, standard_output);
    for (const auto& [theirs, ours] : handover) {
        dup2(ours.get(), theirs);
    }
    cap_resource(RLIMIT_CORE, 0);
    if (launch.most_memory > 0) cap_resource(RLIMIT_DATA, launch.most_memory);
    if (launch.most_file_size > 0) cap_resource(RLIMIT_FSIZE, launch.most_file_size);
    return launch.folder.empty() || chdir(launch.folder.c_str()) == 0;
}

/// By vfork, since fork takes milliseconds to copy the page tables, and runs other libraries' handlers.
pid_t start_process(const Launch& launch, const Pipe& kill_on_close) {
    const Handover handover = descriptors_of(launch);
    volatile int failure = 0;
    const auto prepare = [&](auto& /*executor*/) {
        if (prepare_child(launch, handover, kill_on_close)) return;
        failure = errno;
        _exit(EXIT_FAILURE);
    };
    // Left to report a failure itself, Boost would not wait for the process that failed.
    const auto note_failure = [&](auto& /*executor*/, const std::error_code& error) { failure = error.value(); };

    const BlockedSignals blocked;  // none of our handlers may run in the new process
    process::child child(process::exe = program_of(launch),
                         process::args = std::vector(launch.arguments.begin() + 1, launch.arguments.end()),
                         environment_of(launch), process::posix::use_vfork, process::ignore_error,
                         process::extend::on_exec_setup = prepare, process::extend::on_exec_error = note_failure,
                         process::extend::on_fork_error = note_failure);
    child.detach();
    if (failure == 0) return child.id();
    if (child.valid()) waitpid(child.id(), nullptr, 0);
    cannot_start(launch, failure);
}

}  // namespace

ProcessId this_process() {
    return getpid();
}

struct ChildProcess::Handles {
    Pipe kill_on_close;     ///< when either end closes, however that comes about, the kernel kills the child's group
    Descriptor exit_event;  ///< can be read once it has ended; none before Linux 5.3
};

ChildProcess::ChildProcess(const Launch& launch)
    : handles_(std::make_unique<Handles>()), id_(start_process(launch, handles_->kill_on_close)) {
    handles_->exit_event = Descriptor(static_cast<int>(syscall(SYS_pidfd_open, id_, 0)));
}

/// Once it has ended, its number may be another's. Only the pipe, which knows the group itself, may then kill the rest.
ChildProcess::~ChildProcess() {
    if (wait(0)) return;
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

std::optional<ProcessEnd> ChildProcess::wait(double seconds) {
    for (const Deadline deadline(seconds); !end_;) {
        if (int status = 0; waitpid(id_, &status, WNOHANG) != 0) {
            end_ = WIFSIGNALED(status) ? ProcessEnd{.signal = WTERMSIG(status)} : ProcessEnd{WEXITSTATUS(status)};
        } else if (const double left = deadline.seconds_left(); left > 0) {
            constexpr double between_looks = 0.001;  // s
            const int event = handles_->exit_event.get();
            wait_until_ready({{event}}, event >= 0 ? left : between_looks);
        } else {
            break;
        }
    }
    return end_;
}

}  // namespace simrob::host
