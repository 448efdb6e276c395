// Turns a worker's code addresses into the student's functions, files and lines.
#pragma once

#include <functional>

#include "runtime/platform/child_process.hpp"

namespace simrob::host {

/// Code addresses in a worker, innermost first.
using CallStack = std::vector<std::uint64_t>;

inline constexpr std::size_t deepest_stack = 64;

/// A controller's file as it was when it was read; it may have been rebuilt since.
struct ControllerFile {
    std::filesystem::path path;
    std::string content;
};

/// Has a worker stop, and report where its main thread is.
void request_stack(ProcessId worker);

/// Lines that each start with a line break; none if no frame is the controller's own. The worker must still be alive.
/// Another program reads the debug information, and `confine`, unless empty, puts that in the worker's sandbox.
std::string describe_stack(const CallStack& stack, ProcessId worker, const ControllerFile& plugin,
                           const std::function<Launch(Launch)>& confine);

}  // namespace simrob::host
