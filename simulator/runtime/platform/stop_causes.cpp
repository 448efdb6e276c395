#include "runtime/platform/stop_causes.hpp"

#include <fmt/format.h>

#include <csignal>

namespace simrob::host {

namespace {

const char* describe_fault(const StopCause& stop, bool has_stack) {
    constexpr std::uint64_t first_page_end = 4096;
    if (stop.clue == StopCause::Clue::full_stack)
        return "the stack overflowed, perhaps because of endless recursion or a local array of several megabytes";
    if (stop.clue == StopCause::Clue::wild_jump) return "it called a null or damaged function pointer";
    if (!has_stack)
        return "the cause is unknown, but a thread's stack may have overflowed; run it with --in-process under gdb";
    return stop.detail < first_page_end ? "it used a null pointer, or an item of an empty vector"
                                        : "it used a bad pointer or index, here or earlier";
}

}  // namespace

std::string describe_lack_of_memory(std::uint64_t most_memory) {
    return fmt::format(
        "it ran out of memory, at the limit of {} MB. Look for something that keeps growing, or raise --memory-limit",
        most_memory / 1'000'000);
}

std::string describe_stop(const StopCause& stop, bool has_stack, std::uint64_t most_memory) {
    if (stop.clue == StopCause::Clue::no_memory) return describe_lack_of_memory(most_memory);

    switch (stop.signal) {
        case 0:
            return fmt::format("it called exit{}. To end its run, return the status 'done' or 'gave up' from step",
                               stop.detail == UINT64_MAX ? "" : fmt::format("({})", stop.detail));
        case SIGSEGV:
            return fmt::format("it crashed with a segmentation fault (SIGSEGV): {}", describe_fault(stop, has_stack));
        case SIGABRT:
            return "it aborted (SIGABRT), perhaps after a failed assert or a damaged heap; it may have printed why";
        case SIGFPE:
            return "it crashed with an arithmetic fault (SIGFPE): it divided a whole number by zero";
#ifndef _WIN32
        case SIGBUS:
            return fmt::format("it crashed with a segmentation fault (SIGBUS): {}", describe_fault(stop, has_stack));
        case SIGXFSZ:
            return "it wrote a file that is larger than the limit";
        case SIGSYS:
            return "the sandbox stopped it, because it started too many processes or interfered with another program";
        case SIGKILL:
            return "it was killed (SIGKILL), perhaps because the machine ran out of memory";
        case SIGTRAP:
#endif
        case SIGILL:
            return "it crashed on an illegal instruction, perhaps because a function ends without its `return`";
        default:
            return fmt::format("it was ended by signal {}", stop.signal);
    }
}

}  // namespace simrob::host
