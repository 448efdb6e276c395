// Keeps a quick worker on the processor core of the thread that waits for it.
//
// Left alone, Linux wakes each on an idle core, and rousing that core costs many times what a quick step does.
#pragma once

#include <sched.h>

#include <chrono>

namespace simrob::host {

class CoreSharing {
public:
    /// Lasts from sending a request to having its answer. Outside one, the host may move, and the worker follows.
    class Wait {
    public:
        Wait(CoreSharing& sharing, pid_t worker);
        Wait(const Wait&) = delete;
        Wait& operator=(const Wait&) = delete;
        ~Wait();

    private:
        CoreSharing& sharing_;
        pid_t worker_;
        std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    };

    CoreSharing();

private:
    void free_worker(pid_t worker);

    cpu_set_t all_cores_{};
    int worker_core_ = -1;   ///< -1 while it is free
    int quick_answers_ = 0;  ///< in a row
};

}  // namespace simrob::host
