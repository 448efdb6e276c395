// A simulation that keeps real time, and that guests can join.
#pragma once

#include "runtime/simulation/workspace.hpp"
#include "tools/run/paced_run.hpp"
#include "tools/share/request_handler.hpp"
#include "tools/share/server.hpp"

namespace simrob::host::share {

struct ShareRequest : RunRequest {
    Address address;
    std::vector<std::string> seats;  ///< empty for the usual ones
    double speed = 1;                ///< simulated seconds to a real one
    std::function<bool()> is_interrupted;
};

class SharedRun final : public PacedRun {
public:
    /// Guests can join from now on. `request` must outlive it. Throws InputError or LinkError.
    explicit SharedRun(const ShareRequest& request);

    std::optional<RunSummary> perform(const Simulation::Observer& publish) override;

    const Server& server() const { return *server_; }

    // For the host's own window, on any thread.
    void intervene(const Intervention& intervention);
    /// Why the last of those was not done, once; or "".
    std::string take_refusal() { return refusal_.exchange(); }
    std::vector<Attendee> attendees() const { return mailbox_.attendees.get(); }

private:
    void handle_requests();
    void show(Snapshot snapshot, const Simulation::Observer& publish);
    void keep_time(const Simulation::Observer& publish);

    const ShareRequest& request_;
    TrackedFiles inputs_;
    Workspace workspace_{inputs_};
    Simulation simulation_;
    RunDescription description_;
    RequestHandler handler_{simulation_};
    Mailbox mailbox_;
    Guarded<std::string> refusal_;
    std::optional<Server> server_;
    std::optional<RunOutputs> outputs_;
};

}  // namespace simrob::host::share
