#include "runtime/platform/application/interruption.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {
namespace {

std::atomic<bool> is_pending = false;
std::atomic<bool> was_noticed = false;
std::atomic<bool> defers_closing = false;
std::atomic<DWORD> milliseconds_to_wait = 0;

/// It runs on a thread of its own. When the console is closed, the program ends as this returns.
BOOL WINAPI note_event(DWORD event) {
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (!is_key && !defers_closing) return FALSE;
    is_pending = true;
    Sleep(milliseconds_to_wait);
    return is_key && was_noticed ? TRUE : FALSE;
}

}  // namespace

void defer_interruptions(double patience) {
    [[maybe_unused]] static const BOOL is_set = SetConsoleCtrlHandler(note_event, TRUE);
    milliseconds_to_wait = static_cast<DWORD>(1000 * (2 + std::min(patience, 60.0)));
}

void defer_other_stops() {
    defers_closing = true;
}

bool was_interrupted() {
    if (is_pending) was_noticed = true;  // whoever asks is about to stop, and may need time to save
    return is_pending;
}

bool is_interruption_pending() {
    return is_pending;
}

void honour_interruption() {
    if (!is_pending) return;
    std::fflush(nullptr);
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

}  // namespace simrob::host
