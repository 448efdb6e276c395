#include "runtime/link/session_runner.hpp"

#include <fmt/format.h>

namespace simrob::host {
namespace {

using namespace std::chrono_literals;

/// An Arduino restarts when its port is opened, and its bootloader takes up to two seconds.
constexpr Micros longest_greeting = 5s;
constexpr Micros pump_period = 2ms;
constexpr Micros lockstep_slice = 25ms;
constexpr Micros longest_advance = 10s;  // of real time

}  // namespace

SessionRunner::SessionRunner(HostSession& session, std::unique_ptr<Connection> connection,
                             std::function<bool()> should_stop)
    : session_(session), connection_(std::move(connection)), should_stop_(std::move(should_stop)) {
    const auto is_past_greeting = [](const HostSession& it) { return it.phase() != HostSession::Phase::greeting; };
    while (!is_lockstep() && !is_past_greeting(session_) && now() < longest_greeting) {
        pump_by_wall_clock();
    }
    if (is_lockstep()) {
        advance_in_lockstep({});  // the device hears nothing before this
        session_.keep_to_lockstep();
        wait_until(longest_greeting, is_past_greeting);
    }
    if (!session_.failure().empty()) throw LinkError(session_.failure());
    if (session_.phase() != HostSession::Phase::greeted) throw LinkError(explain_no_greeting());
    if (is_lockstep()) return;
    pump_ = std::jthread([this](const std::stop_token& token) {
        while (!token.stop_requested() && !is_closed_) {
            pump_by_wall_clock();
            news_.notify_all();
        }
    });
}

std::string SessionRunner::explain_no_greeting() const {
    const LinkAddress& address = connection_->address;
    const std::string where = address.to_text();
    const bool is_serial = address.kind == LinkAddress::Kind::serial;
    if (other_version_) {
        return fmt::format(
            "the device on {} speaks version {} of the protocol, and this SimRob version {}; update the older one",
            where, *other_version_, SIMROB_PROTOCOL_VERSION);
    }
    if (session_.frames_received > 0) {
        return fmt::format(
            "the device on {} sends data, but does not answer. Check the connection from this computer to the device{}",
            where, is_serial ? ", such as the wire to its RX pin" : "");
    }
    const std::string baud = fmt::format(", and that its baud rate is {} or given with --baud", address.baud);
    return fmt::format("{} {}. Check that the robot is on and runs SimRob's firmware{}",
                       bytes_received_ > 0 ? "only garbage comes from" : "nothing answers on", where,
                       is_serial ? baud : "");
}

Micros SessionRunner::now() const {
    return clock_ ? *clock_ : std::chrono::duration_cast<Micros>(std::chrono::steady_clock::now() - opened_at_);
}

void SessionRunner::take_bytes(std::string_view bytes) {
    bytes_received_ += bytes.size();
    decoder_.decode(bytes, [this](SimrobFrame frame) {
        if (frame.version != SIMROB_PROTOCOL_VERSION) {
            other_version_ = frame.version;
        } else if (frame.type != SIMROB_CLOCK) {
            session_.receive(frame, now());
        } else if (is_lockstep() || session_.phase() == HostSession::Phase::greeting) {
            clock_ = clock_.value_or(Micros());
            has_new_clock_ = read_time(frame, *clock_) == *clock_;
        }
    });
}

std::string SessionRunner::bytes_to_send() {
    if (should_stop_()) session_.stop(SIMROB_STOP_USER);
    return session_.poll(now());
}

void SessionRunner::note_closing(const LinkError& error) {
    const std::lock_guard lock(mutex_);
    session_.fail(fmt::format("the link to {} was lost ({}). Check the cable and the robot's power",
                              connection_->address.to_text(), error.what()));
    is_closed_ = true;
}

void SessionRunner::pump_by_wall_clock() {
    try {
        const std::string bytes = connection_->receive(pump_period);
        const std::lock_guard lock(mutex_);
        take_bytes(bytes);
        if (!is_lockstep()) connection_->send(bytes_to_send());
    } catch (const LinkError& error) {
        note_closing(error);
    }
}

void SessionRunner::advance_in_lockstep(Micros time) {
    advances_.write(SIMROB_ADVANCE, time);
    connection_->send(bytes_to_send() + advances_.take());
    clock_ = time;
    has_new_clock_ = false;
    try {
        constexpr Micros slice = 100ms;
        for (Micros waited{}; !has_new_clock_;) {
            const std::string bytes = connection_->receive(slice);
            take_bytes(bytes);
            waited += bytes.empty() ? slice : Micros();
            if (waited > longest_advance) throw LinkError("it has stopped keeping time");
        }
    } catch (const LinkError& error) {
        note_closing(error);
    }
}

void SessionRunner::wait_until(Micros time, const Condition& condition) {
    if (!is_lockstep()) {
        std::unique_lock lock(mutex_);
        news_.wait_until(lock, opened_at_ + time, [&] { return is_closed_ || condition(session_); });
        return;
    }
    while (!is_closed_ && !condition(session_)) {
        // An answer may take no time, so time passes only once there is nothing left to say.
        const bool has_news = session_.due_at() <= now();
        if (!has_news && now() >= time) return;
        advance_in_lockstep(has_news ? now() : std::min({time, session_.due_at(), now() + lockstep_slice}));
    }
}

}  // namespace simrob::host
