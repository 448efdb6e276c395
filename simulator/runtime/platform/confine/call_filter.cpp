#include "runtime/platform/confine/call_filter.hpp"

#include <fcntl.h>
#include <linux/sched.h>
#include <seccomp.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <initializer_list>

namespace simrob::host::confine {
namespace {

using Names = std::initializer_list<const char*>;

/// The arguments that are compared are ints, so their upper halves mean nothing.
scmp_arg_cmp has_bits(unsigned argument, std::uint32_t mask, std::uint32_t bits) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

scmp_arg_cmp equals(unsigned argument, std::uint32_t value) {
    return has_bits(argument, UINT32_MAX, value);
}

class Filter {
public:
    /// A call that this processor or libseccomp does not know is passed over.
    void add(std::uint32_t action, Names names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        for (const char* name : names) {
            if (const int call = seccomp_syscall_resolve_name(name); call >= 0) add(action, call, conditions);
        }
    }

    void add(std::uint32_t action, int call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        const auto count = static_cast<unsigned>(conditions.size());
        is_whole_ = seccomp_rule_add_array(context_, action, call, count, conditions.begin()) == 0 && is_whole_;
    }

    bool load() { return is_whole_ && seccomp_load(context_) == 0; }

private:
    scmp_filter_ctx context_ = seccomp_init(SCMP_ACT_ALLOW);
    bool is_whole_ = true;
};

}  // namespace

bool load_call_filter(bool has_namespaces) {
    constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    constexpr std::uint32_t pretend = SCMP_ACT_ERRNO(0);
    constexpr std::uint32_t unknown = SCMP_ACT_ERRNO(ENOSYS);  // libraries then use an older call
    Filter filter;
    filter.add(SCMP_ACT_TRACE(0), {"kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"});
    filter.add(SCMP_ACT_TRACE(0),
               {"prlimit64", "sched_setaffinity", "sched_setattr", "sched_setparam", "sched_setscheduler"},
               {{0, SCMP_CMP_NE, 0, 0}});
    for (const std::uint32_t flag : {CLONE_NEWUSER, CLONE_UNTRACED}) {
        filter.add(refuse, {"clone"}, {has_bits(0, flag, flag)});
    }
    filter.add(refuse, {"ptrace", "process_vm_readv", "process_vm_writev", "pidfd_open", "unshare", "setns", "bpf",
                        "perf_event_open", "userfaultfd", "keyctl", "add_key", "request_key", "syslog", "setpriority",
                        "ioprio_set", "mknod", "mknodat", "truncate", "fallocate"});
    // These hold memory that no process shows, or would get round the filter.
    filter.add(unknown, {"memfd_create", "memfd_secret", "shmget", "shmat", "shmctl", "msgget", "msgsnd", "msgrcv",
                         "msgctl", "semget", "semop", "semtimedop", "semctl", "mq_open", "mq_unlink", "io_uring_setup",
                         "clone3", "openat2"});
    constexpr int first_unreviewed = 451;  // from here on, calls have the same numbers on all processors
    for (int call = first_unreviewed; call < first_unreviewed + 60; ++call) {
        filter.add(unknown, call);
    }
    // All stay in one process group, by which they are killed. Build tools expect these calls to succeed.
    filter.add(pretend, {"setsid", "setpgid"});
    for (const std::uint32_t command : {F_SETOWN, F_SETOWN_EX, F_SETLEASE}) {
        filter.add(refuse, {"fcntl"}, {equals(1, command)});
    }
    if (has_namespaces) {
        filter.add(refuse, {"socket"}, {{0, SCMP_CMP_NE, AF_UNIX, 0}});
        return filter.load();
    }
    filter.add(refuse, {"socket"});
    filter.add(refuse, {"socketpair"}, {has_bits(1, SOCK_DGRAM, SOCK_DGRAM)});  // these can be sent to any address
    // Landlock does not guard a file's attributes, nor at first against opening it to read and truncate.
    filter.add(pretend, {"chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat", "utime", "utimes",
                         "futimesat", "utimensat"});
    filter.add(refuse, {"setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"});
    filter.add(refuse, {"open"}, {has_bits(1, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
    filter.add(refuse, {"openat"}, {has_bits(2, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
    return filter.load();
}

}  // namespace simrob::host::confine
