// simrob-confine [--read PATH]... [--write PATH]... -- PROGRAM [ARGUMENT...]
//
// Runs a program without privileges and behind a filter of system calls. With paths, Landlock keeps it to those.
// Without, bubblewrap must have done so. It ends with the program's status, or with 128 plus its signal.
#include <linux/capability.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string_view>

#include "runtime/platform/confine/call_filter.hpp"
#include "runtime/platform/confine/file_rules.hpp"

namespace simrob::host::confine {
namespace {

[[noreturn]] void fail(const char* what) {
    std::perror(what);
    _exit(127);
}

void drop_privileges() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> none{};
    if (syscall(SYS_capset, &header, none.data()) != 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) fail("capset");
    // The program could raise a limit that is only a soft one.
    for (const auto resource : {RLIMIT_CORE, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE}) {
        constexpr rlim_t most_open_files = 256;
        rlimit limit{};
        getrlimit(resource, &limit);
        if (resource == RLIMIT_NOFILE) limit.rlim_cur = std::min(limit.rlim_cur, most_open_files);
        limit.rlim_max = limit.rlim_cur;
        setrlimit(resource, &limit);
    }
}

[[noreturn]] void become(const FileRules& rules, char** command) {
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0 || raise(SIGSTOP) != 0) fail("ptrace");
    if (!rules.is_empty() && !rules.enforce()) fail("Landlock");
    if (!load_call_filter(rules.is_empty())) fail("seccomp");
    closefrom(5);  // the standard streams and a worker's two pipes stay
    execvp(command[0], command);
    fail(command[0]);
}

/// Sees each process and thread before it runs, which a limit on their number needs: the kernel's own is for a whole
/// user, and does not bind root. When the tracer ends, the kernel kills them all.
class Tracer {
public:
    explicit Tracer(pid_t program) : program_(program) {}

    int follow() {
        int status = 0;
        for (pid_t task = 0; (task = waitpid(-1, &status, __WALL)) > 0;) {
            if (!WIFSTOPPED(status)) {
                if (task == program_) return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
                living_.erase(task);
            } else if (const char* offence = resume(task, status)) {
                std::fprintf(stderr, "It was stopped, because it %s.\n", offence);
                return 128 + SIGSYS;
            }
        }
        fail("waitpid");
    }

private:
    /// Or says why not.
    const char* resume(pid_t task, int status) {
        constexpr std::size_t most_at_once = 64;
        constexpr int most_forks = 20'000;  // one that has ended keeps its number until it is waited for
        if (known_.empty()) {
            ptrace(PTRACE_SETOPTIONS, task, nullptr,
                   PTRACE_O_EXITKILL | PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                       PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP);
        }
        living_.insert(task);
        known_.insert(task);
        const int event = status >> 16;
        if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK || event == PTRACE_EVENT_CLONE) {
            unsigned long child = 0;
            ptrace(PTRACE_GETEVENTMSG, task, nullptr, &child);
            known_.insert(static_cast<pid_t>(child));
            forks_ += event == PTRACE_EVENT_CLONE ? 0 : 1;
        }
        if (living_.size() > most_at_once) return "had over 64 processes and threads at once";
        if (forks_ > most_forks) return "started over 20,000 processes";
        if (__ptrace_syscall_info call{}; event == PTRACE_EVENT_SECCOMP &&
                                          ptrace(PTRACE_GET_SYSCALL_INFO, task, sizeof call, &call) > 0 &&
                                          !known_.contains(static_cast<pid_t>(call.seccomp.args[0]))) {
            return "tried to signal or change a process that it had not started";
        }
        const bool is_own_signal = event == 0 && WSTOPSIG(status) != SIGSTOP;  // each task begins with that one
        ptrace(PTRACE_CONT, task, nullptr, is_own_signal ? WSTOPSIG(status) : 0);
        return nullptr;
    }

    pid_t program_;
    std::set<pid_t> living_;
    std::set<pid_t> known_;
    int forks_ = 0;
};

/// The host reads all that we print.
bool is_host_gone() {
    pollfd output{STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && (output.revents & POLLERR) != 0;
}

int run(const FileRules& rules, char** command) {
    drop_privileges();
    prctl(PR_SET_CHILD_SUBREAPER, 1);  // so that the time and memory of orphans still count
    const pid_t program = fork();
    if (program < 0) fail("fork");
    if (program == 0) become(rules, command);
    // As the first process of a namespace we are spared the signal that the host's death sends. From here on, the
    // program gets it, and we end with the program.
    if (is_host_gone()) kill(program, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0);  // so that it cannot open our memory; it waits for us meanwhile
    return Tracer(program).follow();
}

}  // namespace
}  // namespace simrob::host::confine

int main(int count, char** arguments) {
    simrob::host::confine::FileRules rules;
    int next = 1;
    for (; next + 1 < count && std::string_view(arguments[next]) != "--"; next += 2) {
        (std::string_view(arguments[next]) == "--write" ? rules.writable : rules.readable)
            .emplace_back(arguments[next + 1]);
    }
    if (next + 1 < count) return simrob::host::confine::run(rules, arguments + next + 1);
    std::fputs("simrob grade starts this program to confine a submission.\n", stderr);
    return 2;
}
