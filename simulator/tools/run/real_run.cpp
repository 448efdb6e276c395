#include "tools/run/real_run.hpp"

#include <chrono>

#include "core/episode/episode.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/yaml/yaml.hpp"
#include "runtime/control/controller_loader.hpp"
#include "runtime/link/real_robot.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host {
namespace {

/// The scenario that is named, or one that has the named robot alone. It is never simulated.
Scenario scenario_to_drive(const DriveRequest& request, AssetCache& assets) {
    const RunSpec& spec = request.spec;
    Value source = Value::scalar(spec.scenario, {});
    const Location location = Location::in_option(spec.scenario);
    if (request.names_robot) {
        if (spec.overrides.controllers.empty())
            throw InputError(location, "say what drives it, as in --controller avoid");
        source = parse_yaml("{robots: [{name: robot}], duration: 1e9, physics: {step: 1ms}}", location);
        source.find("robots")->children.front().put(Value::scalar(spec.scenario, {}, "model"));
    }
    Scenario scenario = ScenarioFile(source, spec.overrides, assets).draw(spec.seed);
    request.listener.warn(assets.take_warnings());
    if (scenario.robots.empty()) throw InputError(location, "this scenario has no robot; name a robot file");
    scenario.robots.resize(1);
    return scenario;
}

DrivePlan plan_drive(const DriveRequest& request, const Episode& nominal) {
    DrivePlan plan{nominal.describe(0),         nominal.vehicle(0).chassis.drive.get(), nominal.scenario().control_rate,
                   nominal.scenario().duration, request.spec.limits.step_budget,        nominal.vehicle(0).limbs,
                   request.link_timeout};
    if (!request.ros) parts_of(plan.robot);  // checks that a link can carry it
    if (!request.max_speed) return plan;
    DriveSpec& drive = plan.robot.drive;
    const double share = std::min(*request.max_speed / drive.max_speed, 1.0);
    drive.max_speed *= share;
    drive.max_turn_rate = drive.max_steer > 0 ? share * drive.max_turn_rate
                                              : std::min(drive.max_turn_rate, 2 * drive.max_speed / drive.track);
    return plan;
}

class RealRun final : public PacedRun {
public:
    explicit RealRun(const DriveRequest& request)
        : request_(request),
          nominal_(scenario_to_drive(request, workspace_.assets)),
          plan_(plan_drive(request, nominal_)) {
        std::vector<std::string> warnings;
        std::vector<std::unique_ptr<Controller>> controllers;
        controllers.push_back(ControllerLoader(inputs_, hosting_for(request.spec), warnings)
                                  .start(nominal_.controller_of(0), plan_.robot, nominal_.control_period()));
        const auto should_stop = [this] { return is_stop_wanted(); };
        if (request.ros) {
            robot_ = std::make_unique<ros::RosRobot>(plan_, *request.ros, should_stop, warnings);
        } else {
            robot_ = std::make_unique<RealRobot>(plan_, connect_to(request.address), should_stop, warnings);
        }
        request.listener.warn(warnings);
        title = std::filesystem::path(request.spec.scenario).stem().string() + " (real)";
        world = &bare_floor_;
        robots = models_of(*robot_);
        outputs_ = std::make_unique<RunOutputs>(
            request.files, robots, bare_floor_, [this] { return describe(); }, inputs_, request.listener);
        loop_ = std::make_unique<ControlLoop>(*robot_, std::move(controllers));
        first = snapshot();
    }

    std::optional<RunSummary> perform(const Simulation::Observer& publish) override {
        const auto start = std::chrono::steady_clock::now();
        const auto observe = outputs_->observer();
        for (robot_->start(); !loop_->ended(); loop_->advance()) {
            loop_->decide();
            request_.listener.warn(loop_->take_warnings());
            const Snapshot decided = snapshot();
            if (observe) observe(decided);
            publish(decided);
        }
        robot_->halt();
        publish(snapshot());
        request_.listener.warn(robot_->remarks());
        if (is_stop_wanted()) {
            outputs_->abandon(snapshot());
            return std::nullopt;
        }
        const RobotResult robot = result();
        outcome = robot.outcome;
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        return outputs_->finish(
            {{robot.outcome, {robot}}, snapshot(), robots, request_.spec.seed, std::nullopt, took.count()});
    }

private:
    bool is_stop_wanted() const { return is_stopped || request_.is_interrupted(); }
    Snapshot snapshot() const { return loop_->complete(robot_->snapshot()); }

    RunDescription describe() const {
        RunDescription run = describe_run(request_.spec, nominal_);
        run.world = bare_floor_;
        run.robots = {plan_.robot};
        run.tasks.clear();  // they are in the frame of a world that is not there
        run.is_real = true;
        return run;
    }

    RobotResult result() const {
        RobotResult robot = result_of(robot_->describe(0).name, loop_->slot(0));
        if (!robot_->failure().empty() && robot.outcome != Outcome::controller_error) {
            robot = {robot.name, Outcome::link_error, robot_->failure()};
        }
        robot.metrics = robot_->metrics();
        return robot;
    }

    const DriveRequest& request_;
    TrackedFiles inputs_;
    Workspace workspace_{inputs_};
    Episode nominal_;
    DrivePlan plan_;
    World bare_floor_{.ground = Ground()};
    std::unique_ptr<RemoteRobot> robot_;
    std::unique_ptr<RunOutputs> outputs_;
    std::unique_ptr<ControlLoop> loop_;
};

}  // namespace

std::unique_ptr<PacedRun> start_real_run(const DriveRequest& request) {
    return std::make_unique<RealRun>(request);
}

}  // namespace simrob::host
