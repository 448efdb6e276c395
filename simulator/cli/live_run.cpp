#include "cli/live_run.hpp"

#include <fmt/format.h>

#include "cli/interruption.hpp"
#include "cli/run_report.hpp"
#include "formats/scenario_file.hpp"

namespace simrob {
namespace {

Scenario draw_scenario(const ScenarioOptions& options, Library& library, const Console& console) {
    Scenario scenario = ScenarioFile(options.source(), options.overrides, library).draw(options.parsed_seed());
    console.warn(library.take_warnings());  // now, since they may explain why the episode cannot start
    return scenario;
}

std::vector<std::string> as_arguments(const Overrides& overrides) {
    std::vector<std::string> arguments;
    for (const auto& [option, values] : {std::pair{"--robot", &overrides.robots},
                                         {"--controller", &overrides.controllers},
                                         {"--param", &overrides.params},
                                         {"--set", &overrides.values}}) {
        for (const std::string& value : *values) {
            arguments.insert(arguments.end(), {option, value});
        }
    }
    if (!overrides.duration.empty()) arguments.insert(arguments.end(), {"--duration", overrides.duration});
    return arguments;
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

}  // namespace

LiveRun::LiveRun(const RunOptions& options, Workspace& workspace, const Console& console)
    : options_(options),
      console_(console),
      simulation_(draw_scenario(options.scenario, workspace.library, console), workspace.files,
                  options.hosting.parsed(), warnings_) {
    console.warn(warnings_);
}

RunDescription LiveRun::describe() const {
    const Episode& episode = simulation_.episode();
    RunDescription run{options_.scenario.name,
                       episode.scenario().seed,
                       episode.control_period(),
                       SIMROB_VERSION,
                       as_arguments(options_.scenario.overrides),
                       world()};
    for (std::size_t robot = 0; robot < episode.robot_count(); ++robot) {
        run.robots.push_back(episode.describe(robot));
        ControllerChoice& choice = run.controllers.emplace_back(episode.controller_of(robot));
        anchor_locations(choice.params);
        anchor_locations(choice.inherited_params);
    }
    return run;
}

void LiveRun::begin(Workspace& workspace) {
    if (!options_.trace.empty()) trace_.emplace(console_.output_path(options_.trace), robots());
    if (!options_.record.empty())
        recording_.emplace(options_.record, describe(), workspace.files.sources, workspace.files);
    if (simulation_.ended()) finish();
}

std::string LiveRun::title() const {
    return fmt::format("{}, seed {}", std::filesystem::path(options_.scenario.name).stem().string(),
                       simulation_.episode().scenario().seed);
}

std::vector<const RobotModel*> LiveRun::robots() const {
    std::vector<const RobotModel*> models;
    for (std::size_t i = 0; i < simulation_.episode().robot_count(); ++i) {
        models.push_back(&simulation_.episode().describe(i));
    }
    return models;
}

bool LiveRun::interrupted() const {
    return was_interrupted();
}

void LiveRun::advance() {
    const auto start = std::chrono::steady_clock::now();
    if (trace_ || recording_) {
        simulation_.tick([this](const Snapshot& decided) {
            if (trace_) trace_->add(decided);
            if (recording_) recording_->add(decided);
        });
    } else {
        simulation_.tick();
    }
    wall_time_ += std::chrono::steady_clock::now() - start;
    if (simulation_.ended()) finish();
}

void LiveRun::finish() {
    const Result result = simulation_.result();
    ending_ = Ending{exit_status_for(result.outcome) == ExitStatus::ok, std::string(name_of(result.outcome))};
    for (const RobotResult& robot : result.robots) {
        if (robot.outcome == Outcome::controller_error) console_.fail(ExitStatus::controller_error, robot.reason);
        if (robot.outcome == result.outcome && ending_->detail.empty()) ending_->detail = robot.reason;
    }
    const RunSummary summary{ending_->headline, ending_->good, ending_->detail,
                             report_as_text(simulation_, wall_time_.count()),
                             report_as_json(simulation_, wall_time_.count())};
    if (recording_) recording_->finish(snapshot(), summary);
    console_.print(console_.json ? summary.json : summary.text);
    if (trace_) trace_->finish();
}

ExitStatus LiveRun::close() {
    if (ending_) return exit_status_for(simulation_.result().outcome);
    if (recording_) recording_->finish(snapshot(), std::nullopt);
    if (trace_) trace_->finish();
    console_.note(fmt::format("stopped at {:.1f} s, before the episode ended", simulation_.episode().time()));
    return ExitStatus::not_met;
}

}  // namespace simrob
