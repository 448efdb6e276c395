// Keeps a quick worker on the processor core of the thread that waits for it.
//
// Left alone, Linux wakes each on an idle core, and rousing that core costs many times what a quick step does.
#pragma once

#include <array>
#include <chrono>

#include "runtime/platform/child_process.hpp"

namespace simrob::host {

class CoreSharing {
public:
    /// Lasts from sending a request to having its answer. Outside one, the host may move, and the worker follows.
    class Wait {
    public:
        Wait(CoreSharing& sharing, ProcessId worker);
        Wait(const Wait&) = delete;
        Wait& operator=(const Wait&) = delete;
        ~Wait();

    private:
        CoreSharing& sharing_;
        ProcessId worker_;
        bool stays_ = false;  ///< the host is held on its core
        std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    };

    CoreSharing();

private:
    void free_worker(ProcessId worker);

    std::array<std::uint64_t, 16> all_cores_{};  ///< a bit for each that this thread may use
    bool has_several_cores_ = false;
    int worker_core_ = -1;   ///< -1 while it is free
    int quick_answers_ = 0;  ///< in a row
    int waits_to_stay_ = 0;
};

}  // namespace simrob::host
