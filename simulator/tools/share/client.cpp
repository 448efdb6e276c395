#include "tools/share/client.hpp"

#include <fmt/format.h>

#include "io/recording/database.hpp"
#include "tools/share/frame_payload.hpp"
#include "tools/share/world_payload.hpp"

namespace simrob::host::share {
namespace {

[[noreturn]] void fail_to_understand(const std::string& cause) {
    throw LinkError(fmt::format(
        "cannot understand the host: {}. Check the address, and that both computers have the same version of SimRob",
        printable(cause.substr(0, 200))));
}

std::string shown_text(const Json& header, const char* key) {
    constexpr std::size_t longest = 2000;
    return printable(header.at(key).get<std::string>().substr(0, longest));
}

/// The library copies a value by recursion, so a deep one could overflow the stack.
Json parse_header(std::string_view line) {
    return Json::parse(line, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        constexpr int deepest = 8;
        if (depth > deepest) fail_to_understand("a message is nested too deep");
        return true;
    });
}

}  // namespace

Client::Client(const JoinRequest& request)
    : connection_(
          connect_to({LinkAddress::Kind::tcp, request.address.host, request.address.port}, "`simrob run --share`")) {
    connection_->send(
        message({{"type", "hello"}, {"protocol", protocol_version}, {"token", request.token}, {"name", request.name}}));
    const Clock::time_point start = heard_at_ = Clock::now();
    while (!latest()) {
        exchange();
        if (!dismissal_.empty() && !latest()) throw InputError({}, "the host does not let you in: " + dismissal_);
        if (name_.empty() && Clock::now() - start > hello_timeout)
            throw LinkError(request.address.to_text() + " does not answer as a shared run would; check the address");
    }
    thread_ = std::thread(&Client::keep_up, this);
}

Client::~Client() {
    is_leaving_ = true;
    thread_.join();
}

void Client::keep_up() {
    try {
        while (!is_leaving_ && !summary() && dismissal_.empty()) {
            exchange();
        }
        if (!dismissal_.empty()) failure_.exchange("the host has closed the connection: " + dismissal_);
    } catch (const std::exception& error) {
        failure_.exchange(error.what());
    }
}

void Client::send_due() {
    constexpr auto between_repeats = drive_timeout / 5;
    std::vector<std::string> due = outbox_.exchange();
    const std::string repeated = repeated_.get();
    if (due.empty() && Clock::now() - sent_at_ > (repeated.empty() ? between_pings : between_repeats))
        due.push_back(repeated.empty() ? message({{"type", "ping"}}) : repeated);
    for (const std::string& line : due) {
        connection_->send(line);
        sent_at_ = Clock::now();
        ++requests_sent_;
    }
}

void Client::exchange() {
    send_due();
    const std::size_t earlier = received_.size();
    try {
        received_ += connection_->receive(std::chrono::milliseconds(10));
    } catch (const LinkError& error) {
        throw LinkError(fmt::format("lost the host: {}. If the run is still going, join it again", error.what()));
    }
    if (received_.size() > earlier) heard_at_ = Clock::now();
    if (Clock::now() - heard_at_ > silence_timeout)
        throw LinkError("the host has sent nothing for too long; check the network, and join again");
    try {
        while (read_message()) {
        }
    } catch (const Json::exception& error) {
        fail_to_understand(error.what());
    } catch (const DatabaseError& error) {
        fail_to_understand(error.what());
    } catch (const InputError&) {
        fail_to_understand("its world does not have your seat");
    }
}

bool Client::read_message() {
    const std::size_t end = received_.find('\n');
    if (std::min(end, received_.size()) > longest_host_line) fail_to_understand("a line is too long");
    if (end == std::string::npos) return false;
    const Json header = parse_header(std::string_view(received_).substr(0, end));
    const Json size = header.value("bytes", Json(0U));
    const std::size_t most = name_.empty() ? 0 : has_world_ ? largest_frame : largest_world;
    if (!size.is_number_unsigned() || size.get<std::uint64_t>() > most) fail_to_understand("a message is too large");
    const auto bytes = size.get<std::size_t>();
    if (received_.size() - (end + 1) < bytes) return false;
    obey(header, std::string_view(received_).substr(end + 1, bytes));
    received_.erase(0, end + 1 + bytes);
    return true;
}

void Client::obey(const Json& header, std::string_view payload) {
    const auto type = header.at("type").get<std::string>();
    if (type == "goodbye") {
        dismissal_ = shown_text(header, "reason");
    } else if (has_world_) {
        obey_seated(type, header, payload);
    } else if (type == "welcome" && name_.empty() && header.at("protocol") == protocol_version) {
        name_ = shown_text(header, "name");
        seat_.name = header.at("seat").get<std::string>();
    } else if (type == "world") {
        run_ = decode_world(payload);
        seat_ = Seat::parse(seat_.name, run_);
        has_world_ = true;
    } else {
        fail_to_understand("it does not begin with a welcome and a world");
    }
}

/// It passes over other types, which a later host may have.
void Client::obey_seated(const std::string& type, const Json& header, std::string_view payload) {
    if (type == "frame") {
        decode_frame(payload, run_, decoded_);
        latest_.exchange(std::make_shared<const Snapshot>(decoded_));
    } else if (type == "guests") {
        std::vector<Attendee> attendees;
        for (const Json& guest : header.at("guests")) {
            attendees.push_back({shown_text(guest, "name"), shown_text(guest, "seat")});
        }
        attendees_.exchange(std::move(attendees));
    } else if (type == "done" || type == "refused") {
        if (requests_sent_-- == 0) fail_to_understand("it sent an answer without a request");
        Answer answer{.refusal = type == "done" ? "" : shown_text(header, "reason")};
        if (const Json& id = header.at("id"); !id.is_null()) answer.sender.id = id.get<std::uint64_t>();
        answers_.push_back(std::move(answer));
    } else if (type == "end") {
        summary_.exchange(
            RunSummary{shown_text(header, "outcome"), header.at("good").get<bool>(), shown_text(header, "detail")});
    }
}

}  // namespace simrob::host::share
