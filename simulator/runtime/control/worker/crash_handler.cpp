#include "runtime/control/worker/crash_handler.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <sys/resource.h>
#include <ucontext.h>
#include <algorithm>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace simrob::host {
namespace {

/// A stack that needs no allocation.
struct Frames {
    std::array<void*, wire::deepest_stack> returns{};
    int count = 0;

    /// An address within the call, since the one that it returns to may be on the next line.
    std::uint64_t call(int depth) const { return reinterpret_cast<std::uintptr_t>(returns[depth]) - 1; }
};

thread_local Frames last_throw;
pid_t worker_id = 0;
std::uintptr_t stack_end = 0;  ///< below which the main thread has next to no stack left

[[noreturn]] void wait_to_be_killed() {
    while (true) {
        pause();
    }
}

/// Writes a wire::Stop by hand, since the heap may be what broke. `interrupted` is the depth, if any, at which the
/// address is that of an instruction that was under way.
[[noreturn]] void stop(int signal, std::uint64_t detail, wire::Clue clue, const Frames& frames, int interrupted) {
    constexpr std::size_t head = 6;
    const std::uint64_t length = (head + frames.count) * sizeof(std::uint64_t);
    std::array<std::uint64_t, head + wire::deepest_stack> words{length,
                                                                static_cast<std::uint64_t>(wire::Kind::stopped),
                                                                static_cast<std::uint64_t>(signal),
                                                                detail,
                                                                static_cast<std::uint64_t>(clue),
                                                                static_cast<std::uint64_t>(frames.count)};
    for (int depth = 0; depth < frames.count; ++depth) {
        words[head + depth] = frames.call(depth) + (depth == interrupted ? 1 : 0);
    }
    if (write(wire::reply_descriptor, words.data(), length) < 0) _exit(wire::lost_link_status);
    fflush_unlocked(stdout);  // half a line may be the best clue. Last, since this too may fail
    wait_to_be_killed();
}

/// Where the processor is known, it also undoes a call to nowhere, which would leave the unwinder no way back.
wire::Clue examine_fault([[maybe_unused]] mcontext_t& machine, [[maybe_unused]] std::uintptr_t address) {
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
    if (has_jumped) return wire::Clue::wild_jump;
    return gettid() == worker_id && stack < stack_end ? wire::Clue::full_stack : wire::Clue::none;
}

/// Unwinding a damaged stack faults again and comes back here, and what was found by then is reported.
void on_signal(int signal, siginfo_t* info, void* context) {
    if (getpid() != worker_id) _exit(128 + signal);  // a process that the controller forked
    static thread_local struct {
        int signal = 0;
        std::uint64_t address = UINT64_MAX;
        wire::Clue clue = wire::Clue::none;
        Frames frames;
    } first;
    if (first.signal == 0) {
        first.signal = signal;
        if (info->si_code > 0 && info->si_code != SI_KERNEL)
            first.address = reinterpret_cast<std::uintptr_t>(info->si_addr);
        const bool lacked_memory = errno == ENOMEM;
        if (signal == SIGSEGV)
            first.clue = examine_fault(static_cast<ucontext_t*>(context)->uc_mcontext, first.address);
        if (lacked_memory) first.clue = wire::Clue::no_memory;
        backtrace(first.frames.returns.data(), wire::deepest_stack);
    } else if (first.frames.count > 0) {
        wait_to_be_killed();  // the report is out, and flushing has failed
    }
    first.frames.count =
        static_cast<int>(std::ranges::find(first.frames.returns, nullptr) - first.frames.returns.begin());
    constexpr int below_handler_and_trampoline = 2;
    stop(first.signal, first.address, first.clue, first.frames, below_handler_and_trampoline);
}

void on_early_exit(int status, void* /*unused*/) {
    if (getpid() != worker_id) return;
    std::fflush(nullptr);
    Frames frames;
    frames.count = backtrace(frames.returns.data(), wire::deepest_stack);
    stop(0, static_cast<std::uint8_t>(status), wire::Clue::none, frames, -1);
}

}  // namespace

void report_stops() {
    worker_id = getpid();
    last_throw.count = backtrace(last_throw.returns.data(), 1);  // loads the unwinder, which a handler must not do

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

wire::Stack stack_of_failure() {
    Frames frames = last_throw;
    if (!std::current_exception()) frames.count = backtrace(frames.returns.data(), wire::deepest_stack);
    wire::Stack stack;
    for (int depth = 0; depth < frames.count; ++depth) {
        stack.push_back(frames.call(depth));
    }
    return stack;
}

}  // namespace simrob::host

/// Every `throw` in this process comes here first, since by the time it is caught its stack is gone.
extern "C" [[noreturn]] void note_throw(void* thrown, void* type, void (*destroy)(void*)) __asm__("__cxa_throw");

void note_throw(void* thrown, void* type, void (*destroy)(void*)) {
    static const auto real_throw = reinterpret_cast<decltype(&note_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
    simrob::host::last_throw.count =
        backtrace(simrob::host::last_throw.returns.data(), simrob::host::wire::deepest_stack);
    real_throw(thrown, type, destroy);
    std::abort();
}
