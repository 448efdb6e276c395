// Boost.Stacktrace walks the stack. The handlers are ours, since backward-cpp's give no line for the faults "heap",
// "jump", "exception" and "exit" in test_isolation.py.
#include "runtime/platform/worker/crash_handler.hpp"

#include <dlfcn.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <boost/stacktrace/safe_dump_to.hpp>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

namespace simrob::host {
namespace {

using Clue = StopCause::Clue;

/// The addresses that calls return to, up to the first zero. It needs no allocation.
using Frames = std::array<std::uintptr_t, deepest_stack>;

thread_local Frames last_throw;
StopReporter report = nullptr;
pid_t worker_id = 0;
std::uintptr_t stack_end = 0;  ///< below which the main thread has next to no stack left

/// Gives an address within each call, since the one that it returns to may be on the next line.
template <typename Output>
Output copy_calls(const Frames& frames, Output output) {
    return std::transform(frames.begin(), std::ranges::find(frames, 0U), output, [](auto next) { return next - 1; });
}

[[noreturn]] void wait_to_be_killed() {
    while (true) {
        pause();
    }
}

[[noreturn]] void stop(const StopCause& cause, const Frames& frames) {
    static thread_local bool has_reported = false;
    if (std::exchange(has_reported, true)) wait_to_be_killed();
    std::array<std::uint64_t, deepest_stack> calls{};
    const auto end = copy_calls(frames, calls.begin());
    if (cause.signal != 0) ++calls.front();  // no call, but the instruction that was under way
    report(cause, {calls.begin(), end});
    fflush_unlocked(stdout);  // half a line may be the best clue. Last, since this too may fault
    wait_to_be_killed();
}

/// Where the processor is known, it also undoes a call to nowhere, which would leave the unwinder no way back.
Clue examine_fault([[maybe_unused]] mcontext_t& machine, [[maybe_unused]] std::uintptr_t address) {
#if defined(__x86_64__)
    const auto stack = static_cast<std::uintptr_t>(machine.gregs[REG_RSP]);
    const bool has_jumped = static_cast<std::uintptr_t>(machine.gregs[REG_RIP]) == address;
    if (has_jumped) {
        machine.gregs[REG_RIP] = *std::bit_cast<const greg_t*>(stack) - 1;
        machine.gregs[REG_RSP] += sizeof(greg_t);
    }
#elif defined(__aarch64__)
    const std::uintptr_t stack = machine.sp;
    const bool has_jumped = machine.pc == address;
    if (has_jumped) machine.pc = machine.regs[30] - 4;
#else
    const std::uintptr_t stack = UINTPTR_MAX;
    const bool has_jumped = false;
#endif
    if (has_jumped) return Clue::wild_jump;
    return gettid() == worker_id && stack < stack_end ? Clue::full_stack : Clue::none;
}

/// Unwinding a damaged stack faults again and comes back here, and what was found by then is reported.
void on_signal(int signal, siginfo_t* info, void* context) {
    if (getpid() != worker_id) _exit(128 + signal);  // a process that the controller forked
    static thread_local StopCause cause;
    static thread_local Frames frames;
    if (cause.signal == 0) {
        const bool has_address = info->si_code > 0 && info->si_code != SI_KERNEL;
        cause.signal = signal;
        cause.detail = has_address ? reinterpret_cast<std::uintptr_t>(info->si_addr) : UINT64_MAX;
        const bool lacked_memory = errno == ENOMEM;
        if (signal == SIGSEGV) cause.clue = examine_fault(static_cast<ucontext_t*>(context)->uc_mcontext, cause.detail);
        if (lacked_memory) cause.clue = Clue::no_memory;
        constexpr std::size_t handler_and_trampoline = 2;
        boost::stacktrace::safe_dump_to(handler_and_trampoline, frames.data(), sizeof frames);
    }
    stop(cause, frames);
}

void on_early_exit(int status, void* /*unused*/) {
    if (getpid() != worker_id) return;
    std::fflush(nullptr);
    Frames frames{};
    boost::stacktrace::safe_dump_to(frames.data(), sizeof frames);
    stop({.detail = static_cast<std::uint8_t>(status)}, frames);
}

}  // namespace

void report_stops(StopReporter reporter) {
    report = reporter;
    worker_id = getpid();

    rlimit room{};
    getrlimit(RLIMIT_STACK, &room);
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    if (room.rlim_cur < here) stack_end = here - room.rlim_cur / 10 * 9;

    static std::array<char, 1U << 18U> spare_stack;  // the usual one may have overflowed
    const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    sigfillset(&action.sa_mask);
    sigdelset(&action.sa_mask, SIGSEGV);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXFSZ, SIGUSR1}) {
        sigaction(signal, &action, nullptr);
    }
    on_exit(on_early_exit, nullptr);
}

CallStack stack_of_failure() {
    Frames frames = last_throw;
    if (!std::current_exception()) boost::stacktrace::safe_dump_to(frames.data(), sizeof frames);
    CallStack stack;
    copy_calls(frames, std::back_inserter(stack));
    return stack;
}

}  // namespace simrob::host

/// Every `throw` in this process comes here first, since by the time it is caught its stack is gone.
extern "C" [[noreturn]] void note_throw(void* thrown, void* type, void (*destroy)(void*)) __asm__("__cxa_throw");

void note_throw(void* thrown, void* type, void (*destroy)(void*)) {
    static const auto real_throw = reinterpret_cast<decltype(&note_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
    boost::stacktrace::safe_dump_to(simrob::host::last_throw.data(), sizeof simrob::host::last_throw);
    real_throw(thrown, type, destroy);
    std::abort();
}
