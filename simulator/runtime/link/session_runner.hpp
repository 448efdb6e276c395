// Runs a host's session over a connection: on a thread by the wall clock, or in lockstep if the device asks for that.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "runtime/link/connection.hpp"
#include "runtime/link/host_session.hpp"

namespace simrob::host {

class SessionRunner {
public:
    using Condition = std::function<bool(const HostSession&)>;

    /// Greets the device, or throws LinkError. `should_stop` is asked every few milliseconds, from any thread.
    SessionRunner(HostSession& session, std::unique_ptr<Connection> connection, std::function<bool()> should_stop);
    SessionRunner(const SessionRunner&) = delete;
    SessionRunner& operator=(const SessionRunner&) = delete;

    /// The session may only be used within this.
    auto with_session(const auto& work) {
        const std::lock_guard lock(mutex_);
        return work(session_);
    }

    /// Returns at that time, or as soon as the condition holds.
    void wait_until(Micros time, const Condition& condition);

    Micros now() const;
    bool is_lockstep() const { return clock_.has_value(); }
    bool is_closed() const { return is_closed_; }

private:
    void take_bytes(std::string_view bytes);
    std::string bytes_to_send();
    void note_closing(const LinkError& error);
    void pump_by_wall_clock();
    void advance_in_lockstep(Micros time);
    std::string explain_no_greeting() const;

    HostSession& session_;
    std::unique_ptr<Connection> connection_;
    std::function<bool()> should_stop_;
    std::chrono::steady_clock::time_point opened_at_ = std::chrono::steady_clock::now();
    FrameDecoder decoder_;
    std::size_t bytes_received_ = 0;
    std::optional<int> other_version_;
    std::atomic<bool> is_closed_ = false;

    std::optional<Micros> clock_;  ///< in lockstep, the device's last
    bool has_new_clock_ = false;
    FrameWriter advances_;

    std::mutex mutex_;
    std::condition_variable news_;
    std::jthread pump_;
};

}  // namespace simrob::host
