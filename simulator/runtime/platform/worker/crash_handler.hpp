// Finds where a controller was when it crashed, threw, exited or ran out of time.
#pragma once

#include <span>

#include "runtime/platform/backtrace.hpp"
#include "runtime/platform/stop_causes.hpp"

namespace simrob::host {

/// It must not allocate, since the heap may be what broke.
using StopReporter = void (*)(const StopCause& cause, std::span<const std::uint64_t> stack);

/// From now on a fatal signal, a call of exit, or the host's `request_stack` is reported. The process then waits to be
/// examined and killed.
void report_stops(StopReporter reporter);

/// Inside a `catch`, where the last exception was thrown. Otherwise where this is called.
CallStack stack_of_failure();

}  // namespace simrob::host
