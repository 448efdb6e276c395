#include "model/thread_team.hpp"

#include <sched.h>

#include <barrier>
#include <thread>
#include <utility>
#include <vector>

namespace simrob {

std::size_t usable_cores() {
    cpu_set_t allowed{};
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

/// All members meet before a job and after it. No job means that they are dismissed.
struct ThreadTeam::Helpers {
    explicit Helpers(std::size_t size) : meeting(static_cast<std::ptrdiff_t>(size)), failures(size) {}
    Helpers(const Helpers&) = delete;
    Helpers& operator=(const Helpers&) = delete;

    ~Helpers() {
        job = nullptr;
        for (std::size_t absent = threads.size(); absent < failures.size(); ++absent) {  // this, and any not started
            meeting.arrive_and_drop();
        }
    }

    void serve(std::size_t member) {
        for (meeting.arrive_and_wait(); job != nullptr; meeting.arrive_and_wait()) {
            work(member);
        }
    }

    void work(std::size_t member) {
        const std::size_t end = count * (member + 1) / failures.size();
        try {
            for (std::size_t item = count * member / failures.size(); item < end; ++item) {
                (*job)(item, member);
            }
        } catch (...) {
            failures[member] = std::current_exception();
        }
        meeting.arrive_and_wait();
    }

    std::barrier<> meeting;
    const Job* job = nullptr;
    std::size_t count = 0;
    std::vector<std::exception_ptr> failures;  ///< one for each member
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
    helpers_->count = count;
    helpers_->meeting.arrive_and_wait();
    helpers_->work(0);
    std::exception_ptr first;
    for (std::exception_ptr& failure : helpers_->failures) {
        if (const std::exception_ptr own = std::exchange(failure, nullptr); !first) first = own;
    }
    if (first) std::rethrow_exception(first);
}

}  // namespace simrob
