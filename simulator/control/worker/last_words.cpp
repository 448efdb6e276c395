#include "control/worker/last_words.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace simrob {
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

/// Writes a wire::Stop by hand, since the heap may be what broke. `interrupted` is the depth, if any, at which the
/// address is that of an instruction that was under way.
[[noreturn]] void stop(int signal, std::uint64_t detail, bool lacked_memory, const Frames& frames, int interrupted) {
    constexpr std::size_t head = 6;
    const std::uint64_t length = (head + frames.count) * sizeof(std::uint64_t);
    std::array<std::uint64_t, head + wire::deepest_stack> words{length,
                                                                static_cast<std::uint64_t>(wire::Kind::stopped),
                                                                static_cast<std::uint64_t>(signal),
                                                                detail,
                                                                lacked_memory ? 1U : 0U,
                                                                static_cast<std::uint64_t>(frames.count)};
    for (int depth = 0; depth < frames.count; ++depth) {
        words[head + depth] = frames.call(depth) + (depth == interrupted ? 1 : 0);
    }
    if (write(wire::reply_descriptor, words.data(), length) < 0) _exit(EXIT_FAILURE);
    fflush_unlocked(stdout);  // half a line may be the best clue. Last, since this too may fail
    while (true) {
        pause();
    }
}

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
    if (getpid() != worker_id) _exit(128 + signal);  // a process that the controller forked
    const bool lacked_memory = errno == ENOMEM;
    Frames frames;
    frames.count = backtrace(frames.returns.data(), wire::deepest_stack);
    constexpr int below_handler_and_trampoline = 2;
    const bool is_fault = info->si_code > 0;
    stop(signal, is_fault ? reinterpret_cast<std::uintptr_t>(info->si_addr) : UINT64_MAX, lacked_memory, frames,
         below_handler_and_trampoline);
}

void on_early_exit(int status, void* /*unused*/) {
    if (getpid() != worker_id) return;
    std::fflush(nullptr);
    Frames frames;
    frames.count = backtrace(frames.returns.data(), wire::deepest_stack);
    stop(0, static_cast<std::uint8_t>(status), false, frames, -1);
}

}  // namespace

void report_stops() {
    worker_id = getpid();
    last_throw.count = backtrace(last_throw.returns.data(), 1);  // loads the unwinder, which a handler must not do

    static std::array<char, 1U << 18U> spare_stack;  // the usual one may have overflowed
    const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigfillset(&action.sa_mask);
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

}  // namespace simrob

/// Every `throw` in this process comes here first, since by the time it is caught its stack is gone.
extern "C" [[noreturn]] void note_throw(void* thrown, void* type, void (*destroy)(void*)) __asm__("__cxa_throw");

void note_throw(void* thrown, void* type, void (*destroy)(void*)) {
    static const auto real_throw = reinterpret_cast<decltype(&note_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
    simrob::last_throw.count = backtrace(simrob::last_throw.returns.data(), simrob::wire::deepest_stack);
    real_throw(thrown, type, destroy);
    std::abort();
}
