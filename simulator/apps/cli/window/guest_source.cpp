#include "apps/cli/window/guest_source.hpp"

#include "apps/cli/window/host_source.hpp"
#include "runtime/platform/application/interruption.hpp"

namespace simrob::host {

GuestSource::GuestSource(share::Client& client, std::vector<Json> requests, double duration)
    : client_(client), leaves_at_(client.latest()->time + duration) {
    for (std::size_t id = 0; id < requests.size(); ++id) {
        Json& request = requests[id];
        request.erase("id");
        client.repeat(request.value("type", Json()) == "drive" ? request : Json());
        request["id"] = id;
        unanswered_.insert(id);
        client.send(request);
    }
}

void GuestSource::read_answers() {
    for (const share::Answer& answer : client_.take_answers()) {
        const bool is_scripted = answer.sender.id && unanswered_.erase(*answer.sender.id) > 0;
        if (answer.refusal.empty()) continue;
        last_refusal_ = answer.refusal;
        if (is_scripted) refusals_.push_back(answer.refusal);
    }
}

void GuestSource::advance() {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));  // for callers that do nothing else
    const std::optional<RunSummary> summary = client_.summary();
    send_waiting();
    read_answers();
    if (summary) {
        refusals_.resize(refusals_.size() + unanswered_.size(), "the run ended first");
        ending_ = {summary->good, summary->outcome, summary->detail};
    } else if (const std::string failure = client_.failure(); !failure.empty()) {
        ending_ = {false, "disconnected", failure};
    } else if (unanswered_.empty() && client_.latest()->time >= leaves_at_) {
        ending_ = {true, "running", ""};
    }
}

bool GuestSource::interrupted() const {
    return was_interrupted();
}

Participant::Grant GuestSource::grant() const {
    const share::Seat& seat = client_.seat();
    Grant grant{.seat = seat.name, .directs = seat.kind == share::Seat::Kind::direct};
    if (seat.kind == share::Seat::Kind::drive) grant.robot = seat.subject;
    if (seat.kind == share::Seat::Kind::walk) grant.person = seat.subject;
    return grant;
}

std::vector<Participant::Guest> GuestSource::guests() const {
    return as_guests(client_.attendees());
}

void GuestSource::drive(const std::optional<Command>& command) {
    send_paced(share::drive_request(command));
}

void GuestSource::walk(const std::optional<Vec3>& to) {
    send_paced(share::walk_request(to));
}

void GuestSource::send_paced(Json request) {
    waiting_ = std::move(request);
    send_waiting();
}

void GuestSource::send_waiting() {
    constexpr std::chrono::milliseconds least_gap{50};
    if (waiting_.is_null() || ending_ || share::Clock::now() - sent_at_ < least_gap) return;
    client_.send(std::exchange(waiting_, {}));
    sent_at_ = share::Clock::now();
}

}  // namespace simrob::host
