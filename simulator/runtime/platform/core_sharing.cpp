#include "runtime/platform/core_sharing.hpp"

#include <algorithm>

#include "runtime/platform/process_tree.hpp"

namespace simrob::host {
namespace {

constexpr std::chrono::milliseconds quick_answer(1);
/// By then a controller has started its threads, which would otherwise inherit the one core.
constexpr int enough_quick_answers = 3;

void confine(pid_t thread, int core) {
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    sched_setaffinity(thread, sizeof cores, &cores);
}

}  // namespace

CoreSharing::CoreSharing() {
    sched_getaffinity(0, sizeof all_cores_, &all_cores_);
}

void CoreSharing::free_worker(pid_t worker) {
    worker_core_ = -1;
    for (const pid_t thread : threads_of(worker)) {
        sched_setaffinity(thread, sizeof all_cores_, &all_cores_);
    }
}

CoreSharing::Wait::Wait(CoreSharing& sharing, pid_t worker) : sharing_(sharing), worker_(worker) {
    const int core = sched_getcpu();
    if (sharing.quick_answers_ < enough_quick_answers || core < 0 || CPU_COUNT(&sharing.all_cores_) < 2) return;
    if (core != sharing.worker_core_) confine(worker, core);
    sharing.worker_core_ = core;
    confine(0, core);
}

CoreSharing::Wait::~Wait() {
    const bool was_quick = std::chrono::steady_clock::now() - start_ < quick_answer;
    sharing_.quick_answers_ = was_quick ? std::min(sharing_.quick_answers_ + 1, enough_quick_answers) : 0;
    if (sharing_.worker_core_ < 0) return;
    sched_setaffinity(0, sizeof sharing_.all_cores_, &sharing_.all_cores_);
    if (!was_quick) sharing_.free_worker(worker_);
}

}  // namespace simrob::host
