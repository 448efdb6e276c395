#include "runtime/platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <thread>

#include "core/model/errors.hpp"

namespace simrob::host {
namespace {

using Clock = std::chrono::steady_clock;

SystemError cannot_launch(const std::string& program, int error) {
    return SystemError{fmt::format("cannot start '{}': {}", program, std::generic_category().message(error))};
}

/// Texts in the form that exec takes.
struct CStrings {
    explicit CStrings(std::vector<std::string> all) : texts(std::move(all)) {
        for (std::string& text : texts) {
            pointers.push_back(text.data());
        }
        pointers.push_back(nullptr);
    }

    std::vector<std::string> texts;
    std::vector<char*> pointers;
};

std::vector<std::string> environment_for(const Launch& launch) {
    std::vector<std::string> entries;
    for (char** entry = environ; launch.inherits_environment && *entry != nullptr; ++entry) {
        entries.emplace_back(*entry);
    }
    for (const auto& [name, value] : launch.environment) {
        const std::string start = name + "=";
        std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(start); });
        entries.push_back(start + value);
    }
    return entries;
}

void cap_resource(decltype(RLIMIT_DATA) resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

/// Runs in the new process, which still shares our memory, and so makes system calls only.
/// `spares` are copies of the launch's descriptors, numbered above all of its own.
void become(const Launch& launch, pid_t group, const std::vector<Descriptor>& spares, const CStrings& arguments,
            const CStrings& environment, const sigset_t& blocked_signals) {
    for (int signal = 1; signal < NSIG; ++signal) {
        if (std::signal(signal, SIG_DFL) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    sigprocmask(SIG_SETMASK, &blocked_signals, nullptr);
    if (launch.on_terminal) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    } else {
        setpgid(0, group);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
    for (std::size_t i = 0; i < spares.size(); ++i) {
        dup2(spares[i].get(), launch.descriptors[i].first);
    }
    cap_resource(RLIMIT_CORE, 0);
    if (launch.most_memory > 0) cap_resource(RLIMIT_DATA, launch.most_memory);
    if (launch.most_file_size > 0) cap_resource(RLIMIT_FSIZE, launch.most_file_size);
    if (!launch.folder.empty() && chdir(launch.folder.c_str()) != 0) return;
    execvpe(arguments.pointers.front(), arguments.pointers.data(), environment.pointers.data());
}

/// posix_spawn cannot set limits, and fork takes milliseconds to copy the page tables.
pid_t start_process(const Launch& launch, pid_t group) {
    const CStrings arguments(launch.arguments);
    const CStrings environment(environment_for(launch));
    std::vector<Descriptor> spares;
    const auto spare = [](int descriptor) {
        constexpr int above_theirs = 32;
        return Descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, above_theirs));
    };
    spares.reserve(launch.descriptors.size());
    for (const auto& [theirs, ours] : launch.descriptors) {
        spares.push_back(spare(ours));
    }

    // None of our handlers may run in the new process.
    sigset_t all{};
    sigset_t blocked{};
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &blocked);
    volatile int failure = 0;
    const pid_t id = vfork();  // NOLINT(bugprone-unsafe-functions)
    if (id == 0) {
        become(launch, group, spares, arguments, environment, blocked);
        failure = errno;
        _exit(EXIT_FAILURE);
    }
    const int error = id < 0 ? errno : failure;
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    if (error == 0) return id;
    if (id > 0) waitpid(id, nullptr, 0);
    throw cannot_launch(launch.arguments.front(), error);
}

void kill_and_reap(pid_t target, pid_t child) {
    kill(target, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
}

}  // namespace

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw SystemError("cannot make a pipe: " + std::generic_category().message(errno));
    }
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
}

ChildProcess::ChildProcess(const Launch& launch) {
    if (!launch.on_terminal) {
        // The lifeline closes even if we are killed outright.
        watchdog_ = start_process({.arguments = {"/bin/sh", "-c", "read _; kill -s KILL 0"},
                                   .descriptors = {{STDIN_FILENO, lifeline_.reading.get()}}},
                                  0);
    }
    try {
        id_ = start_process(launch, watchdog_);
    } catch (...) {
        if (watchdog_ != 0) kill_and_reap(watchdog_, watchdog_);
        throw;
    }
}

ChildProcess::~ChildProcess() {
    if (watchdog_ != 0) kill_and_reap(-watchdog_, watchdog_);
    if (!end_) kill_and_reap(id_, id_);
}

std::optional<ProcessEnd> ChildProcess::wait(double seconds) {
    const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
    for (std::chrono::microseconds nap(50); !end_; nap = std::min(2 * nap, std::chrono::microseconds(5000))) {
        int status = 0;
        if (waitpid(id_, &status, WNOHANG) == id_) {
            end_ = WIFSIGNALED(status) ? ProcessEnd{.signal = WTERMSIG(status)} : ProcessEnd{WEXITSTATUS(status)};
        } else if (Clock::now() >= deadline) {
            break;
        } else {
            std::this_thread::sleep_for(nap);
        }
    }
    return end_;
}

Captured capture(Launch launch, double seconds, Errors errors) {
    const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
    Pipe pipe;
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    launch.descriptors = {{STDOUT_FILENO, pipe.writing.get()},
                          {STDERR_FILENO, (errors == Errors::kept ? pipe.writing : nowhere).get()}};
    ChildProcess child(launch);
    pipe.writing = Descriptor();

    std::string output;
    std::array<char, 4096> chunk{};
    while (Clock::now() < deadline) {
        pollfd waited{pipe.reading.get(), POLLIN};
        if (poll(&waited, 1, 50) <= 0) continue;
        const ssize_t count = read(waited.fd, chunk.data(), chunk.size());
        if (count == 0) break;
        if (count > 0) output.append(chunk.data(), count);
    }
    const std::optional<ProcessEnd> end = child.wait(std::chrono::duration<double>(deadline - Clock::now()).count());
    return {end && end->exit_status == 0 && end->signal == 0, output};
}

std::optional<std::string> output_of(Launch launch, double seconds) {
    try {
        const auto [succeeded, output] = capture(std::move(launch), seconds, Errors::dropped);
        return succeeded ? std::optional(output) : std::nullopt;
    } catch (const SystemError&) {
        return std::nullopt;
    }
}

}  // namespace simrob::host
