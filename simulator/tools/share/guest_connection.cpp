#include "tools/share/guest_connection.hpp"

#include <fmt/format.h>

#include <utility>

namespace simrob::host::share {

std::optional<std::string> GuestConnection::next_line() {
    constexpr std::size_t most_unsent = 256;  // messages
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(allowed_at_, now);
    allowance_ = std::min(allowance_ + elapsed.count() * most_requests_a_second, most_requests_a_second);
    if (!is_open() || allowance_ < 1 || unsent_.size() >= most_unsent) return std::nullopt;

    if (received_.find('\n') == std::string::npos) received_ += socket_->read(longest_request + 1 - received_.size());
    const std::size_t end = received_.find('\n');
    if (end == std::string::npos) {
        if (received_.size() > longest_request)
            dismiss(fmt::format("a message may have at most {} bytes, and must end with a line feed", longest_request));
        return std::nullopt;
    }
    std::string line = received_.substr(0, end);
    received_.erase(0, end + 1);
    allowance_ -= 1;
    heard_at_ = now;
    return line;
}

void GuestConnection::send(std::shared_ptr<const std::string> bytes) {
    if (!is_open()) return;
    unsent_.push_back(std::move(bytes));
    sent_at_ = Clock::now();
}

void GuestConnection::send(const Json& header, std::string_view payload) {
    send(std::make_shared<const std::string>(message(header, payload)));
}

void GuestConnection::flush() {
    while (!unsent_.empty()) {
        written_ += socket_->write(std::string_view(*unsent_.front()).substr(written_));
        if (written_ < unsent_.front()->size()) break;
        unsent_.pop_front();
        written_ = 0;
        if (closes_at_ && unsent_.empty()) socket_->finish_writing();
    }
    // Closing with unread bytes would reset the connection, and the last message could be lost.
    if (closes_at_) socket_->read(1U << 14U);
}

void GuestConnection::close_with(const Json& last) {
    send(last);
    if (!closes_at_) closes_at_ = Clock::now() + std::chrono::seconds(1);
}

}  // namespace simrob::host::share
