#include "tools/run/bridged_run.hpp"

#include "core/episode/episode.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/ros/bridge.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host {
namespace {

RunSpec with_ros_robots_manual(RunSpec spec, AssetCache& assets) {
    const Scenario scenario = ScenarioFile(scenario_source(spec.scenario), spec.overrides, assets).draw(spec.seed);
    for (const RobotEntry& robot : scenario.robots) {
        const auto is_for_it = [&](const Replacement& controller) {
            return controller.robot.empty() ? &robot == scenario.robots.data() : controller.robot == robot.name;
        };
        if (std::ranges::none_of(spec.overrides.controllers, is_for_it)) spec.manual.push_back(robot.name);
    }
    return spec;
}

class BridgedRun final : public PacedRun {
public:
    explicit BridgedRun(const BridgeRequest& request)
        : request_(request), simulation_(with_ros_robots_manual(request.spec, workspace_.assets), workspace_, {}) {
        describe_as(simulation_, "ROS 2");
        std::vector<bool> manual(robots.size());
        std::transform(robots.begin(), robots.end(), manual.begin(), [&](const RobotModel* robot) {
            return std::ranges::count(simulation_.spec().manual, robot->name) > 0;
        });
        bridge_.emplace(simulation_, request.ros, manual);
        request.listener.began();
        outputs_ = std::make_unique<RunOutputs>(request.files, simulation_, inputs_, request.listener);
    }

    std::optional<RunSummary> perform(const Simulation::Observer& publish) override {
        using Clock = std::chrono::steady_clock;
        const Simulation::Observer observe = [&publish, write = outputs_->observer()](const Snapshot& decided) {
            if (write) write(decided);
            publish(decided);
        };
        request_.listener.note("serving in " + request_.ros.network.to_text());
        const auto step = std::chrono::duration_cast<Clock::duration>(
            std::chrono::duration<double>(simulation_.episode().scenario().step / request_.speed));
        const Clock::time_point start = Clock::now();
        for (Clock::time_point due = start; !simulation_.done() && !is_stopped && !request_.is_interrupted();) {
            bridge_->exchange();
            simulation_.substep(observe);
            due = std::max(due + step, Clock::now() - 10 * step);  // after a pause it does not race to catch up
            std::this_thread::sleep_until(due);
        }
        bridge_.reset();
        RunReport report = report_on(simulation_);
        publish(report.last);
        if (!simulation_.done()) {
            outputs_->abandon(report.last);
            return std::nullopt;
        }
        report.wall_time = std::chrono::duration<double>(Clock::now() - start).count();
        outcome = report.result.outcome;
        return outputs_->finish(report);
    }

private:
    const BridgeRequest& request_;
    TrackedFiles inputs_;
    Workspace workspace_{inputs_};
    Simulation simulation_;
    std::optional<ros::Bridge> bridge_;
    std::unique_ptr<RunOutputs> outputs_;
};

}  // namespace

std::unique_ptr<PacedRun> start_bridged_run(const BridgeRequest& request) {
    return std::make_unique<BridgedRun>(request);
}

}  // namespace simrob::host
