#include "core/model/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>
#include <optional>

// ThreadSanitizer cannot see inside oneTBB, so this file is built without it and tells it where threads meet.
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);  // NOLINT
extern "C" [[gnu::weak]] void __tsan_release(void* address);  // NOLINT

namespace simrob::host {
namespace {

void annotate(void (*event)(void*), void* address) {
    if (event != nullptr) event(address);
}

/// The pool has a thread for each core. It gets more if they are asked for, as for jobs that wait.
void allow_threads(std::size_t count) {
    static std::mutex mutex;
    static auto& control = *new std::optional<tbb::global_control>;  // it would outlive oneTBB at the end
    const std::lock_guard lock(mutex);
    if (count > tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism))
        control.emplace(tbb::global_control::max_allowed_parallelism, count);
}

/// One loop's jobs, and the exception of the lowest item.
class Loop {
public:
    explicit Loop(const ThreadGroup::Job& job) : job_(job) { annotate(__tsan_release, this); }

    /// Returns whether all went well.
    bool run(std::size_t item, std::size_t end) noexcept {
        annotate(__tsan_acquire, this);
        try {
            for (const auto slot = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()); item < end;
                 ++item) {
                job_(item, slot);
            }
        } catch (...) {
            const std::lock_guard lock(failing_);
            if (!failure_ || item < failed_item_)
                std::tie(failure_, failed_item_) = std::pair(std::current_exception(), item);
        }
        annotate(__tsan_release, &failed_item_);
        return item == end;
    }

    void finish() {
        annotate(__tsan_acquire, &failed_item_);
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    const ThreadGroup::Job& job_;
    std::mutex failing_;
    std::exception_ptr failure_;
    std::size_t failed_item_ = 0;
};

}  // namespace

std::size_t usable_cores() {
    return tbb::info::default_concurrency();
}

struct ThreadGroup::Threads {
    tbb::task_arena arena;
    tbb::affinity_partitioner partitioner;
};

ThreadGroup::ThreadGroup(std::size_t size) : size_(size) {
    if (size < 2) return;
    allow_threads(size);
    threads_ = std::make_unique<Threads>();
    threads_->arena.initialize(static_cast<int>(size));
}

ThreadGroup::~ThreadGroup() = default;

void ThreadGroup::for_each(std::size_t count, const Job& job) {
    if (!threads_) return for_each_in_order(count, job);
    constexpr std::size_t grain = 8;  // items
    using Range = tbb::blocked_range<std::size_t>;
    Loop loop(job);
    threads_->arena.execute([&] {
        tbb::parallel_for(
            Range(0, count, grain), [&](const Range& items) { loop.run(items.begin(), items.end()); },
            threads_->partitioner);
    });
    loop.finish();
}

void ThreadGroup::for_each_in_order(std::size_t count, const Job& job) {
    if (!threads_) {
        for (std::size_t item = 0; item < count; ++item) {
            job(item, 0);
        }
        return;
    }
    Loop loop(job);
    std::atomic<std::size_t> next = 0;
    const auto work = [&](std::size_t /*thread*/) {
        for (std::size_t item = next++; item < count; item = next++) {
            if (!loop.run(item, item + 1)) next = count;
        }
    };
    threads_->arena.execute(
        [&] { tbb::parallel_for(std::size_t{0}, std::min(size_, count), work, tbb::simple_partitioner()); });
    loop.finish();
}

}  // namespace simrob::host
