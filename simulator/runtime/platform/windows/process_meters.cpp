#include "runtime/platform/process_meters.hpp"

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {
namespace {

Handle open_to_measure(ProcessId process) {
    return own(OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, process));
}

}  // namespace

MemoryUse memory_of(ProcessId process) {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(open_to_measure(process).get(), &counters, sizeof counters);
    return {static_cast<double>(counters.WorkingSetSize), static_cast<double>(counters.PagefileUsage)};
}

/// Windows does not tell how long a thread queues for a processor. So they count as asleep only if none has run.
UsageClock::Reading UsageClock::measure() {
    Reading reading;
    for (const ProcessId process : tree.processes()) {
        reading.cpu += cpu_time_of(open_to_measure(process).get());
    }
    reading.awake = reading.cpu;
    reading.sleepiness = last_ && reading.cpu > last_->cpu ? 0 : 1;
    return reading;
}

}  // namespace simrob::host
