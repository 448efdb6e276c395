#include "tools/run/served_run.hpp"

#include <chrono>

#include "core/episode/episode.hpp"
#include "runtime/simulation/served_robot.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host {
namespace {

RunSpec with_first_robot_manual(RunSpec spec) {
    spec.manual = {RunSpec::first_robot};
    return spec;
}

class ServedRun final : public PacedRun {
public:
    explicit ServedRun(const ServeRequest& request)
        : request_(request),
          simulation_(with_first_robot_manual(request.spec), workspace_, {}),
          robot_(simulation_, [this](const Snapshot& decided) { observe_(decided); }) {
        request.listener.began();
        connection_ = listen_at(request.address);
        outputs_ = std::make_unique<RunOutputs>(request.files, simulation_, inputs_, request.listener);
        describe_as(simulation_, "served");
    }

    std::optional<RunSummary> perform(const Simulation::Observer& publish) override {
        observe_ = [&publish, write = outputs_->observer()](const Snapshot& decided) {
            if (write) write(decided);
            publish(decided);
        };
        request_.listener.note("serving on " + connection_->address.to_text());
        const auto start = std::chrono::steady_clock::now();
        serve_device(robot_, *connection_, request_.server, [this] { return is_stopped || request_.is_interrupted(); });
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        connection_.reset();
        RunReport report = report_on(simulation_);
        publish(report.last);
        if (!robot_.has_finished()) {
            outputs_->abandon(report.last);
            return std::nullopt;
        }
        report.result = robot_.result();
        report.wall_time = took.count();
        outcome = report.result.outcome;
        return outputs_->finish(report);
    }

private:
    const ServeRequest& request_;
    TrackedFiles inputs_;
    Workspace workspace_{inputs_};
    Simulation simulation_;
    Simulation::Observer observe_;
    ServedRobot robot_;
    std::unique_ptr<Connection> connection_;
    std::unique_ptr<RunOutputs> outputs_;
};

}  // namespace

std::unique_ptr<PacedRun> start_served_run(const ServeRequest& request) {
    return std::make_unique<ServedRun>(request);
}

}  // namespace simrob::host
