// simrob drive: a controller drives a real robot.
#include <fmt/format.h>

#include "apps/cli/link_options.hpp"
#include "apps/cli/real_time_source.hpp"
#include "apps/cli/run_outputs.hpp"
#include "io/results/json.hpp"
#include "io/yaml/yaml.hpp"
#include "runtime/control/controller_loader.hpp"
#include "runtime/link/real_robot.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "tools/inspect/file_kind.hpp"

namespace simrob::host {
namespace {

struct DriveOptions {
    RunOptions run;
    LinkOptions link;
    std::string control_rate;
    std::string max_speed;
};

/// The scenario that is named, or one that has the named robot alone. It is never simulated.
Scenario scenario_to_drive(const DriveOptions& options, AssetCache& assets, const Console& console) {
    ScenarioOptions chosen = options.run.scenario;
    Value source = chosen.source();
    const Location location = Location::in_option(chosen.name);
    if (kind_of(source, assets) == InputKind::robot) {
        if (chosen.overrides.controllers.empty())
            throw InputError(location, "say what drives it, as in --controller avoid");
        Value scenario = parse_yaml("{robots: [{name: robot}], duration: 1e9, physics: {step: 1ms}}", location);
        scenario.find("robots")->children.front().put(Value::scalar(source.text, source.location, "model"));
        source = scenario;
    }
    if (!options.control_rate.empty()) {
        const double rate = read_option("--control-rate", options.control_rate, rule::frequency.between(0.1, 100));
        chosen.overrides.values.push_back(fmt::format("control_rate={}", rate));
    }
    Scenario scenario = draw_scenario(source, chosen, assets, console);
    if (scenario.robots.empty()) throw InputError(location, "this scenario has no robot; name a robot file");
    scenario.robots.resize(1);
    return scenario;
}

DrivePlan plan_drive(const DriveOptions& options, const Episode& nominal) {
    DrivePlan plan{
        nominal.describe(0),         nominal.vehicle(0).chassis.drive.get(),   nominal.scenario().control_rate,
        nominal.scenario().duration, options.run.hosting.parsed().step_budget, nominal.vehicle(0).limbs};
    parts_of(plan.robot);  // checks that a link can carry it
    if (options.max_speed.empty()) return plan;
    DriveSpec& drive = plan.robot.drive;
    const double share = std::min(read_option("--max-speed", options.max_speed, rule::speed) / drive.max_speed, 1.0);
    drive.max_speed *= share;
    drive.max_turn_rate = drive.max_steer > 0 ? share * drive.max_turn_rate
                                              : std::min(drive.max_turn_rate, 2 * drive.max_speed / drive.track);
    return plan;
}

/// One run of a controller on a robot that has been greeted.
class RealRun {
public:
    RealRun(RealRobot& robot, std::unique_ptr<Controller> controller, RealTimeSource& source)
        : robot_(robot), loop_(robot, as_only_one(std::move(controller))), source_(source) {}

    Snapshot snapshot() const { return loop_.complete(robot_.snapshot()); }
    ExitStatus status() const { return status_; }

    std::optional<Ending> perform(RunOutputs& outputs, std::uint64_t seed, const Console& console) {
        const auto start = std::chrono::steady_clock::now();
        const auto observe = outputs.observer();
        for (robot_.start(); !loop_.ended(); loop_.advance()) {
            loop_.decide();
            console.warn(loop_.take_warnings());
            const Snapshot decided = snapshot();
            if (observe) observe(decided);
            source_.publish(decided);
        }
        robot_.halt();
        source_.publish(snapshot());
        console.warn(robot_.remarks());
        if (was_interrupted() || source_.is_stop_wanted()) {
            outputs.abandon(snapshot());
            return std::nullopt;
        }
        const RobotResult robot = result();
        status_ = exit_status_for(robot.outcome);
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        return outputs.finish(
            {{robot.outcome, {robot}}, snapshot(), models_of(robot_), seed, std::nullopt, took.count()});
    }

private:
    static std::vector<std::unique_ptr<Controller>> as_only_one(std::unique_ptr<Controller> controller) {
        std::vector<std::unique_ptr<Controller>> controllers;
        controllers.push_back(std::move(controller));
        return controllers;
    }

    RobotResult result() const {
        RobotResult robot = result_of(robot_.describe(0).name, loop_.slot(0));
        if (!robot_.failure().empty() && robot.outcome != Outcome::controller_error) {
            robot = {robot.name, Outcome::link_error, robot_.failure()};
        }
        robot.metrics = robot_.metrics();
        return robot;
    }

    RealRobot& robot_;
    ControlLoop loop_;
    RealTimeSource& source_;
    ExitStatus status_ = ExitStatus::not_met;
};

ExitStatus drive_robot(const DriveOptions& options, const Console& console) {
    const RunOptions& common = options.run;
    common.check_live_outputs();
    const LinkAddress address = options.link.parsed();
    if (address.place.empty()) throw InputError(Location::in_option("--link pty"), "name it, as in serial:/dev/pts/3");
    Workspace workspace;
    const Episode nominal(scenario_to_drive(options, workspace.assets, console));
    const DrivePlan plan = plan_drive(options, nominal);
    std::vector<std::string> warnings;
    std::unique_ptr<Controller> controller = ControllerLoader(workspace.files, common.hosting.parsed(), warnings)
                                                 .start(nominal.controller_of(0), plan.robot, nominal.control_period());

    RealTimeSource source;
    RealRobot robot(
        plan, connect_to(address), [&] { return source.is_stop_wanted(); }, warnings);
    console.warn(warnings);
    const World bare_floor{.ground = Ground()};
    const auto describe = [&] {
        RunDescription run = describe_run(common.scenario.name, common.scenario.overrides, nominal);
        run.world = bare_floor;
        run.robots = {plan.robot};
        run.is_real = true;
        return run;
    };
    RunOutputs outputs(common, models_of(robot), bare_floor, describe, workspace, console);
    RealRun run(robot, std::move(controller), source);
    defer_interruptions(plan.step_budget);
    console.note(fmt::format("driving on {}; Ctrl-C stops the robot", address.to_text()));
    source.play(
        {std::filesystem::path(common.scenario.name).stem().string() + " (real)", &bare_floor, models_of(robot),
         run.snapshot()},
        [&] { return run.perform(outputs, nominal.scenario().seed, console); }, common.play, console);
    return run.status();
}

ExitStatus drive_or_explain(const DriveOptions& options, const Console& console) {
    try {
        const ExitStatus status = drive_robot(options, console);
        honour_interruption();
        return status;
    } catch (const LinkError& error) {
        if (console.json) console.print(to_text({{"outcome", name_of(Outcome::link_error)}, {"reason", error.what()}}));
        throw;
    }
}

}  // namespace

Subcommand drive_subcommand() {
    const auto options = std::make_shared<DriveOptions>();
    Subcommand command{
        "drive",
        "Let a controller drive a real robot",
        {"simrob drive uno_rover --link serial:/dev/ttyACM0 --controller avoid --max-speed 0.1",
         "simrob drive parking --link tcp:127.0.0.1:7070 --record real.db"},
        {{"ROBOT", &options->run.scenario.name, "",
          "A robot, or a scenario for its first robot, controller and parameters", true},
         {"--max-speed", &options->max_speed, "V", "A lower limit on each wheel's speed, such as 10cm/s"},
         {"--control-rate", &options->control_rate, "HZ", "Steps of the controller in a second (default 10)"}},
        [options](const Console& console) { return drive_or_explain(*options, console); }};
    options->link.add_to(command.options, "serial:DEVICE or tcp:HOST:PORT");
    options->run.add_to(command.options);
    return command;
}

}  // namespace simrob::host
