// The host's end of one connection: lines in, messages out, and the limits on both.
#pragma once

#include <deque>
#include <optional>

#include "tools/share/protocol.hpp"
#include "tools/share/sockets.hpp"

namespace simrob::host::share {

class GuestConnection {
public:
    explicit GuestConnection(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {}

    /// The next whole line. A guest who sends too fast, or does not read the answers, has to wait: their lines stay
    /// in the network.
    std::optional<std::string> next_line();

    void send(std::shared_ptr<const std::string> bytes);
    void send(const Json& header, std::string_view payload = {});
    /// Writes as much as the network takes.
    void flush();
    /// Sends a last message, and closes once that has been read, or after a second.
    void close_with(const Json& last);
    /// The same, with a reason.
    void dismiss(const std::string& reason) { close_with({{"type", "goodbye"}, {"reason", reason}}); }

    const std::string& peer() const { return socket_->peer; }
    bool has_sent_all() const { return unsent_.empty(); }
    bool is_open() const { return !closes_at_ && !socket_->is_lost; }
    /// It can be destroyed.
    bool is_closed() const { return socket_->is_lost || (closes_at_ && Clock::now() > *closes_at_); }
    /// Since the last whole line, or since it was made.
    Clock::duration silence() const { return Clock::now() - heard_at_; }
    Clock::duration time_since_sending() const { return Clock::now() - sent_at_; }

private:
    std::unique_ptr<Socket> socket_;
    std::string received_;
    std::deque<std::shared_ptr<const std::string>> unsent_;
    std::size_t written_ = 0;                    ///< bytes of the first of those
    double allowance_ = most_requests_a_second;  ///< lines that may be read at once
    Clock::time_point allowed_at_ = Clock::now();
    Clock::time_point heard_at_ = Clock::now();
    Clock::time_point sent_at_ = Clock::now();
    std::optional<Clock::time_point> closes_at_;
};

}  // namespace simrob::host::share
