// A shared run in its host's window, which can direct the crowd.
#pragma once

#include "apps/cli/window/real_time_source.hpp"
#include "apps/viewer/participant.hpp"
#include "tools/share/shared_run.hpp"

namespace simrob::host {

inline std::vector<Participant::Guest> as_guests(const std::vector<share::Attendee>& attendees) {
    std::vector<Participant::Guest> guests(attendees.size());
    std::ranges::transform(attendees, guests.begin(), [](const share::Attendee& one) {
        return Participant::Guest{one.name, one.seat};
    });
    return guests;
}

class HostSource final : public RealTimeSource, private Participant {
public:
    /// `run` must outlive it.
    explicit HostSource(share::SharedRun& run) : RealTimeSource(run), shared_(run) {}

    Participant* participant() override { return this; }

private:
    Grant grant() const override { return {.seat = "host", .directs = !world().population.is_empty()}; }
    std::vector<Guest> guests() const override { return as_guests(shared_.attendees()); }
    std::string take_refusal() override { return shared_.take_refusal(); }
    void intervene(const Intervention& intervention) override { shared_.intervene(intervention); }

    share::SharedRun& shared_;
};

}  // namespace simrob::host
