#include "runtime/platform/application/interruption.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>

namespace simrob::host {
namespace {

std::atomic<int> pending_signal = 0;
std::atomic<unsigned> seconds_to_wait = 0;

void note_signal(int signal) {
    if (pending_signal == 0) alarm(seconds_to_wait);
    pending_signal = signal;
}

void stop_waiting(int /*signal*/) {
    honour_interruption();
}

}  // namespace

void defer_interruptions(double patience) {
    seconds_to_wait = 2 + static_cast<unsigned>(std::min(patience, 60.0));
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
    std::signal(SIGALRM, stop_waiting);
}

void defer_other_stops() {
    for (const int signal : {SIGHUP, SIGQUIT, SIGTSTP}) {
        if (std::signal(signal, note_signal) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
    }
}

bool was_interrupted() {
    if (pending_signal == 0) return false;
    alarm(0);  // whoever asks is about to stop, and may need time to save
    return true;
}

bool is_interruption_pending() {
    return pending_signal != 0;
}

void honour_interruption() {
    if (pending_signal == 0) return;
    std::signal(pending_signal, SIG_DFL);
    std::raise(pending_signal);
}

}  // namespace simrob::host
