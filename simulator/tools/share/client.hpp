// A guest's end of a shared run. It keeps up with the host on a thread of its own, and trusts nothing that it is sent.
#pragma once

#include <atomic>
#include <thread>

#include "runtime/link/connection.hpp"
#include "tools/share/address.hpp"
#include "tools/share/mailbox.hpp"
#include "tools/share/protocol.hpp"

namespace simrob::host::share {

struct JoinRequest {
    Address address;
    std::string token;
    std::string name;  ///< the host picks one if it is empty
};

class Client {
public:
    /// Returns once it has the world and a first frame. Throws InputError if the host turns it away, and otherwise
    /// LinkError.
    explicit Client(const JoinRequest& request);
    ~Client();

    const RunDescription& run() const { return run_; }
    const Seat& seat() const { return seat_; }
    const std::string& name() const { return name_; }

    std::shared_ptr<const Snapshot> latest() const { return latest_.get(); }
    std::vector<Attendee> attendees() const { return attendees_.get(); }
    std::vector<Answer> take_answers() { return answers_.exchange(); }
    /// Once the host has said how the run ended.
    std::optional<RunSummary> summary() const { return summary_.get(); }
    /// Why the connection was lost before that, or "".
    std::string failure() const { return failure_.get(); }

    void send(const Json& request) { outbox_.push_back(message(request)); }
    /// Sends it often enough to keep a robot moving, until it is given another, or null.
    void repeat(const Json& request) { repeated_.exchange(request.is_null() ? "" : message(request)); }

private:
    /// Sends what is due, and reads what has come. Throws LinkError.
    void exchange();
    void send_due();
    /// False if no whole message has come.
    bool read_message();
    void obey(const Json& header, std::string_view payload);
    void obey_seated(const std::string& type, const Json& header, std::string_view payload);
    void keep_up();

    std::unique_ptr<Connection> connection_;
    std::string received_;
    Clock::time_point heard_at_ = Clock::now();
    Clock::time_point sent_at_ = Clock::now();
    std::string dismissal_;  ///< the host's reason

    // Fixed before the thread starts.
    std::string name_;
    Seat seat_;
    RunDescription run_;
    bool has_world_ = false;

    Snapshot decoded_;
    Guarded<std::shared_ptr<const Snapshot>> latest_;
    Guarded<std::vector<Attendee>> attendees_;
    Guarded<std::vector<Answer>> answers_;
    Guarded<std::optional<RunSummary>> summary_;
    Guarded<std::string> failure_;
    Guarded<std::vector<std::string>> outbox_;
    Guarded<std::string> repeated_;
    std::size_t requests_sent_ = 0;  ///< no more answers than that can come
    std::atomic<bool> is_leaving_ = false;
    std::thread thread_;
};

}  // namespace simrob::host::share
