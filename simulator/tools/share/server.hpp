// Admits guests, checks what they ask and sends them the run, on a thread of its own.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <thread>

#include "tools/share/guest_connection.hpp"
#include "tools/share/mailbox.hpp"

namespace simrob::host::share {

struct Invitation {
    Seat seat;
    std::string token;
};

class Server {
public:
    using Note = std::function<void(const std::string&)>;

    /// `world` is as encode_world gives it. `run` and `mailbox`, which holds a first snapshot, must outlive it.
    /// Throws LinkError.
    Server(const Address& address, const std::vector<Seat>& seats, const RunDescription& run, std::string_view world,
           Mailbox& mailbox, Note note);
    ~Server() { finish(stopped()); }

    /// What guests are told of a run that did not end by itself.
    static RunSummary stopped() { return {"stopped", false, "The host has stopped the run."}; }

    const ListeningSocket& socket() const { return *socket_; }
    const std::vector<Invitation>& invitations() const { return invitations_; }

    /// Sends the latest snapshot and the outcome, and gives guests a second to read them.
    void finish(const RunSummary& summary);

private:
    struct Caller {
        GuestConnection connection;
        std::uint64_t number = 0;
        const Seat* seat = nullptr;  ///< from showing its token until leaving
        std::string name;
        std::size_t unanswered = 0;             ///< requests that wait for the simulation
        std::shared_ptr<const Snapshot> shown;  ///< the last that was sent
        bool knows_attendees = false;
    };

    void serve();
    void serve_once();
    void accept_callers();
    void make_room();
    void listen_to(Caller& caller);
    void greet(Caller& caller, const Json& hello);
    /// Why nobody can have it now, or "".
    std::string claim(const Seat& seat);
    void take_request(Caller& caller, const Json& json);
    void pass_on_answers();
    void send_frame(Caller& caller);
    void send_news(Caller& caller);
    void vacate(Caller& caller);
    void announce(const std::string& news);
    void list_attendees();

    std::unique_ptr<ListeningSocket> socket_;
    std::vector<Invitation> invitations_;
    const RunDescription& run_;
    std::shared_ptr<const std::string> world_;  ///< the whole message
    Mailbox& mailbox_;
    Note note_;

    std::list<Caller> callers_;  ///< the oldest first
    std::uint64_t last_number_ = Sender::host;
    std::size_t admitted_ = 0;
    std::size_t announced_ = 0;
    std::shared_ptr<const Snapshot> encoded_;
    std::string bodies_;  ///< of that snapshot

    RunSummary summary_;  ///< set before `is_over_`
    std::atomic<bool> is_over_ = false;
    std::thread thread_;
};

}  // namespace simrob::host::share
