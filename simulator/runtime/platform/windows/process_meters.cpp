#include "runtime/platform/process_meters.hpp"

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {
namespace {

Handle open_to_measure(ProcessId process) {
    return own(OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, process));
}

/// Asked about another process, wine gives the caller's own time. It does know that of each thread.
double cpu_time_of_other(ProcessId process) {
    static const bool is_wine = GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != nullptr;
    if (!is_wine) return cpu_time_of(open_to_measure(process).get());
    const Handle threads = own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
    THREADENTRY32 entry{.dwSize = sizeof entry};
    double sum = 0;
    for (BOOL more = Thread32First(threads.get(), &entry); more != 0; more = Thread32Next(threads.get(), &entry)) {
        if (static_cast<ProcessId>(entry.th32OwnerProcessID) != process) continue;
        sum += cpu_time_of(own(OpenThread(THREAD_QUERY_INFORMATION, FALSE, entry.th32ThreadID)).get(), GetThreadTimes);
    }
    return sum;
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
        reading.cpu += cpu_time_of_other(process);
    }
    reading.awake = reading.cpu;
    reading.sleepiness = last_ && reading.cpu > last_->cpu ? 0 : 1;
    return reading;
}

}  // namespace simrob::host
