#include "core/model/thread_team.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <barrier>
#include <mutex>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

namespace simrob::host {

std::size_t usable_cores() {
    cpu_set_t allowed{};
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

/// All members meet before a job and after it. No job means that they are dismissed.
struct ThreadTeam::Helpers {
    explicit Helpers(std::size_t size) : meeting(static_cast<std::ptrdiff_t>(size)), stretches(size) {}
    Helpers(const Helpers&) = delete;
    Helpers& operator=(const Helpers&) = delete;

    ~Helpers() {
        job = nullptr;
        for (std::size_t absent = threads.size(); absent < stretches.size(); ++absent) {  // this, and any not started
            meeting.arrive_and_drop();
        }
    }

    void serve(std::size_t member) {
        for (meeting.arrive_and_wait(); job != nullptr; meeting.arrive_and_wait()) {
            work(member);
        }
    }

    /// Its own stretch first, which its cache holds from last time. Then it helps those that are behind.
    void work(std::size_t member) {
        constexpr std::size_t bite = 8;  // items
        for (std::size_t turn = 0; turn < stretches.size(); ++turn) {
            Stretch& stretch = stretches[(member + turn) % stretches.size()];
            for (std::size_t first = stretch.next.fetch_add(bite); first < stretch.end;
                 first = stretch.next.fetch_add(bite)) {
                attempt(first, std::min(first + bite, stretch.end), member);
            }
        }
        meeting.arrive_and_wait();
    }

    void attempt(std::size_t item, std::size_t end, std::size_t member) {
        try {
            for (; item < end; ++item) {
                (*job)(item, member);
            }
        } catch (...) {
            const std::lock_guard lock(failing);
            if (!failure || item < failed_item)
                std::tie(failure, failed_item) = std::pair(std::current_exception(), item);
        }
    }

    struct alignas(cache_line) Stretch {
        std::atomic<std::size_t> next = 0;
        std::size_t end = 0;
    };

    std::barrier<> meeting;
    const Job* job = nullptr;
    std::vector<Stretch> stretches;  ///< one for each member
    std::mutex failing;
    std::exception_ptr failure;
    std::size_t failed_item = 0;
    std::vector<std::jthread> threads;
};

ThreadTeam::ThreadTeam(std::size_t size) : size_(size), helpers_(size > 1 ? std::make_unique<Helpers>(size) : nullptr) {
    for (std::size_t member = 1; member < size; ++member) {
        helpers_->threads.emplace_back(&Helpers::serve, helpers_.get(), member);
    }
}

ThreadTeam::~ThreadTeam() = default;

void ThreadTeam::share(std::size_t count, const Job& job) {
    if (!helpers_) {
        for (std::size_t item = 0; item < count; ++item) {
            job(item, 0);
        }
        return;
    }
    helpers_->job = &job;
    for (std::size_t member = 0; member < size_; ++member) {
        helpers_->stretches[member].next = count * member / size_;
        helpers_->stretches[member].end = count * (member + 1) / size_;
    }
    helpers_->meeting.arrive_and_wait();
    helpers_->work(0);
    if (helpers_->failure) std::rethrow_exception(std::exchange(helpers_->failure, nullptr));
}

}  // namespace simrob::host
