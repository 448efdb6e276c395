// Someone else's shared run, for the window or a script to watch and take part in.
#pragma once

#include <set>

#include "apps/viewer/participant.hpp"
#include "apps/viewer/playback_source.hpp"
#include "tools/share/client.hpp"

namespace simrob::host {

class GuestSource final : public PlaybackSource, private Participant {
public:
    /// Sends the `requests`, and ends once they are answered and `duration` simulated seconds have passed. `client`
    /// must outlive it.
    GuestSource(share::Client& client, std::vector<Json> requests, double duration);

    /// Why some of the requests were not done.
    const std::vector<std::string>& refusals() const { return refusals_; }

    std::string title() const override { return client_.run().scenario + " (shared)"; }
    const World& world() const override { return client_.run().world; }
    std::vector<const RobotModel*> robots() const override { return pointers_to(client_.run().robots); }
    Snapshot snapshot() const override { return *client_.latest(); }
    void advance() override;
    std::optional<Ending> ending() const override { return ending_; }
    bool interrupted() const override;
    bool is_live() const override { return true; }
    Participant* participant() override { return this; }

private:
    Grant grant() const override;
    std::vector<Guest> guests() const override;
    std::string take_refusal() override { return std::exchange(last_refusal_, {}); }
    void intervene(const Intervention& intervention) override { client_.send(share::direct_request(intervention)); }
    void drive(const std::optional<Command>& command) override;
    void walk(const std::optional<Vec3>& to) override;

    /// Of a stream of requests, one in each frame, it sends the newest at a rate that the host takes.
    void send_paced(Json request);
    void send_waiting();
    void read_answers();

    share::Client& client_;
    double leaves_at_;
    std::set<std::uint64_t> unanswered_;  ///< ids of the requests
    std::vector<std::string> refusals_;
    std::string last_refusal_;
    Json waiting_;
    share::Clock::time_point sent_at_;
    std::optional<Ending> ending_;
};

}  // namespace simrob::host
