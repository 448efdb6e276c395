// All that passes between the simulation's thread and the network's. Neither waits for the other's work.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "core/model/snapshot.hpp"
#include "tools/share/request.hpp"

namespace simrob::host::share {

/// Whom to answer.
struct Sender {
    static constexpr std::uint64_t nobody = 0;
    static constexpr std::uint64_t host = 1;  ///< its own window

    std::uint64_t guest = nobody;
    std::optional<std::uint64_t> id;  ///< of the request, if it has one
};

struct Submission {
    Sender sender;
    Request request;
};

struct Answer {
    Sender sender;
    std::string refusal;  ///< empty if it was done
};

/// A value that any thread may use.
template <typename Value>
class Guarded {
public:
    Value get() const {
        const std::lock_guard lock(mutex_);
        return value_;
    }
    Value exchange(Value next = {}) {
        const std::lock_guard lock(mutex_);
        return std::exchange(value_, std::move(next));
    }
    template <typename Item>
    void push_back(Item item) {
        const std::lock_guard lock(mutex_);
        value_.push_back(std::move(item));
    }

private:
    mutable std::mutex mutex_;
    Value value_{};
};

/// Someone who is there.
struct Attendee {
    std::string name;
    std::string seat;
};

struct Mailbox {
    Guarded<std::vector<Submission>> submissions;
    Guarded<std::vector<Answer>> answers;
    Guarded<std::shared_ptr<const Snapshot>> latest;  ///< a newer one replaces it, sent or not
    Guarded<std::vector<Attendee>> attendees;
};

}  // namespace simrob::host::share
