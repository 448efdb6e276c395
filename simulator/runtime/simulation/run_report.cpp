#include "runtime/simulation/run_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/episode/episode.hpp"
#include "io/results/json.hpp"
#include "io/scenario/run_arguments.hpp"
#include "runtime/simulation/population_report.hpp"

namespace simrob::host {
namespace {

Json pose_as_json(const Pose& pose) {
    return host::pose_as_json(pose.position, pose.yaw(), pose.pitch(), pose.roll());
}

Json robot_as_json(const RobotResult& result, const RobotModel& model, const RobotSnapshot& last) {
    const std::vector<double>& odometry = last.readings.back().values;
    Json robot{{"name", result.name},
               {"outcome", name_of(result.outcome)},
               {"reason", result.reason},
               {"pose", pose_as_json(last.links.front())},
               {"odometry", {{"x", odometry[0]}, {"y", odometry[1]}, {"yaw", odometry[2]}}},
               {"contacts", last.contacts},
               {"distance", last.distance},
               {"state", last.report.state},
               {"speed", last.speed},
               {"report", Json::object()},
               {"readings", Json::object()},
               {"metrics", Json::object()}};
    for (std::size_t i = 0; i < model.sensors.size(); ++i) {
        robot["readings"][model.sensors[i].name] = json_numbers(last.readings[i].values);
    }
    for (const ReportedValue& value : last.report.values) {
        robot["report"][value.name] = json_number(value.value);
    }
    for (const NamedValue& metric : result.metrics) {
        robot["metrics"][metric.name] = json_number(metric.value);
    }
    if (last.is_real) robot.update({{"pose", nullptr}, {"contacts", nullptr}});
    return robot;
}

void add_world(const World& world, const Snapshot& last, Json& report) {
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        if (const std::optional<RoadSign>& sign = world.objects[i].sign; sign && sign->is_traffic_light())
            report["traffic_lights"][world.objects[i].name] =
                name_of(sign->shown_at(last.time, world.population, last.population));
        if (!world.objects[i].moves()) continue;
        report["objects"].push_back({{"name", world.objects[i].name}, {"pose", pose_as_json(last.objects[i])}});
    }
    if (!world.population.is_empty()) add_population(world.population, last.population, report);
}

void add_bodies(const RunReport& run, Json& report) {
    report.update({{"robots", Json::array()}, {"objects", Json::array()}, {"people", Json::array()}});
    for (std::size_t i = 0; i < run.result.robots.size(); ++i) {
        report["robots"].push_back(robot_as_json(run.result.robots[i], *run.robots[i], run.last.robots[i]));
    }
    if (run.world != nullptr) add_world(*run.world, run.last, report);
}

/// So that a parameter that is a path means the same file from any folder.
void anchor_locations(Value& tree) {
    Location& location = tree.location;
    const std::string source = location.source ? *location.source : "";
    const std::filesystem::path file = location.is_file ? source : std::string("(command line)");
    location = Location::in_file(std::filesystem::absolute(file), location.line);
    for (Value& child : tree.children) {
        anchor_locations(child);
    }
}

std::string whereabouts(const RobotSnapshot& robot) {
    const Pose& pose = robot.links.front();
    const std::string place = fmt::format("at ({:.2f}, {:.2f}) facing {:.1f} deg, after {:.1f} m", pose.position.x(),
                                          pose.position.y(), pose.yaw() / degree, robot.distance);
    if (robot.is_real) return "by odometry " + place;
    return fmt::format("{} and {} contact{}", place, robot.contacts, robot.contacts == 1 ? "" : "s");
}

}  // namespace

std::string RunReport::as_json() const {
    Json report{{"outcome", name_of(result.outcome)},
                {"seed", seed},
                {"sim_time", last.time},
                {"wall_time", wall_time},
                {"hash", hash ? Json(fmt::format("{:016x}", *hash)) : Json()}};
    add_bodies(*this, report);
    return to_text(report);
}

std::string RunReport::truth_as_json() const {
    Json report{{"time", last.time}, {"done", result.outcome != Outcome::running}};
    add_bodies(*this, report);
    return to_text(report);
}

std::string RunReport::as_text() const {
    std::string text = fmt::format("{} after {:.1f} s{}\n", name_of(result.outcome), last.time,
                                   hash ? fmt::format(" (seed {}, simulated in {:.2f} s)", seed, wall_time) : "");
    for (std::size_t i = 0; i < result.robots.size(); ++i) {
        const RobotResult& robot = result.robots[i];
        const std::string& state = last.robots[i].report.state;
        const bool has_verdict = robot.outcome == Outcome::success || robot.outcome == Outcome::failure;
        text += fmt::format("  {}: {}{}\n", robot.name, name_of(robot.outcome), has_verdict ? ", " + robot.reason : "");
        text += fmt::format("    {}{}\n", whereabouts(last.robots[i]), state.empty() ? "" : "; " + state);
    }
    const bool has_people = world != nullptr && !world->population.people.empty();
    return has_people ? text + people_as_text(world->population, last) : text;
}

RunSummary RunReport::summary() const {
    const auto worst = std::ranges::find(result.robots, result.outcome, &RobotResult::outcome);
    const bool is_good = result.outcome < Outcome::gave_up || result.outcome == Outcome::success;
    return {std::string(name_of(result.outcome)), is_good, worst != result.robots.end() ? worst->reason : "", as_text(),
            as_json()};
}

RunReport report_on(const Simulation& simulation) {
    const Episode& episode = simulation.episode();
    return {simulation.result(), simulation.snapshot(),  models_of(episode),       episode.scenario().seed,
            episode.hash(),      simulation.wall_time(), &episode.scenario().world};
}

std::vector<const RobotModel*> models_of(const Backend& backend) {
    std::vector<const RobotModel*> models;
    models.reserve(backend.robot_count());
    for (std::size_t i = 0; i < backend.robot_count(); ++i) {
        models.push_back(&backend.describe(i));
    }
    return models;
}

RunDescription describe_run(const RunSpec& spec, const Episode& episode) {
    RunDescription run{spec.scenario,  episode.scenario().seed,      episode.control_period(),
                       SIMROB_VERSION, as_arguments(spec.overrides), episode.scenario().world};
    for (std::size_t robot = 0; robot < episode.robot_count(); ++robot) {
        run.robots.push_back(episode.describe(robot));
        run.tasks.push_back(episode.task_of(robot));
        ControllerChoice& choice = run.controllers.emplace_back(episode.controller_of(robot));
        anchor_locations(choice.params);
        anchor_locations(choice.inherited_params);
    }
    return run;
}

}  // namespace simrob::host
