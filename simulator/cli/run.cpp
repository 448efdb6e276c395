// simrob run: one episode.
#include <fmt/format.h>

#include <chrono>

#include "cli/interruption.hpp"
#include "cli/run_report.hpp"
#include "cli/workspace.hpp"
#include "formats/scenario_file.hpp"
#include "formats/urdf_file.hpp"
#include "record/trace.hpp"
#include "viewer/viewer.hpp"

namespace simrob {
namespace {

struct RunOptions {
    ScenarioOptions scenario;
    bool headless = false;
    bool in_process = false;
    std::string trace;
    std::string screenshot;
};

constexpr bool has_viewer = SIMROB_VIEWER;

/// Refuses now what would otherwise fail after the run, or destroy another kind of file.
void check_output(const std::string& option, const std::filesystem::path& path, const std::string& extension) {
    if (path.empty()) return;
    const Location location = Location::in_option(option + " " + path.string());
    std::error_code ignored;
    if (is_directory(path, ignored)) throw InputError(location, "this is a folder; name a file in it");
    if (path.has_parent_path() && !is_directory(path.parent_path(), ignored)) {
        throw InputError(location,
                         fmt::format("there is no folder '{}'; create it first", path.parent_path().string()));
    }
    const std::string given = lower_case(path.extension().string());
    if (given == ".yaml" || given == ".yml" || given == ".json" || given == ".so" || given == ".pgm" ||
        is_mesh_file(path) || is_urdf_file(path)) {
        throw InputError(location, fmt::format("this would write over an input; end the name with {}", extension));
    }
}

/// Steps a simulation for the window or for a headless loop, and reports as soon as it ends.
class Run final : public Show {
public:
    Run(Simulation& simulation, const RunOptions& options, const Console& console)
        : simulation_(simulation), options_(options), console_(console) {
        if (!options.trace.empty()) trace_.emplace(console.output_path(options.trace), robots());
        if (simulation_.ended()) finish();
    }

    std::string title() const override {
        return fmt::format("{}, seed {}", std::filesystem::path(options_.scenario.name).stem().string(),
                           simulation_.episode().scenario().seed);
    }

    const World& world() const override { return simulation_.episode().scenario().world; }

    std::vector<const RobotModel*> robots() const override {
        std::vector<const RobotModel*> models;
        for (std::size_t i = 0; i < simulation_.episode().robot_count(); ++i) {
            models.push_back(&simulation_.episode().describe(i));
        }
        return models;
    }

    Snapshot snapshot() const override { return simulation_.snapshot(); }
    std::optional<Ending> ending() const override { return ending_; }
    bool interrupted() const override { return was_interrupted(); }

    void advance() override {
        const auto start = std::chrono::steady_clock::now();
        if (trace_) {
            simulation_.tick([this](const Snapshot& decided) { trace_->add(decided); });
        } else {
            simulation_.tick();
        }
        wall_time_ += std::chrono::steady_clock::now() - start;
        if (simulation_.ended()) finish();
    }

    /// Call last. Saves what there is of a run that was stopped early.
    ExitStatus close() {
        if (ending_) return exit_status_for(simulation_.result().outcome);
        if (trace_) trace_->finish();
        console_.note(fmt::format("stopped at {:.1f} s, before the episode ended", simulation_.episode().time()));
        return ExitStatus::not_met;
    }

private:
    void finish() {
        const Result result = simulation_.result();
        ending_ = Ending{exit_status_for(result.outcome) == ExitStatus::ok, std::string(name_of(result.outcome))};
        for (const RobotResult& robot : result.robots) {
            if (robot.outcome == Outcome::controller_error) console_.fail(ExitStatus::controller_error, robot.reason);
            if (robot.outcome == result.outcome && ending_->detail.empty()) ending_->detail = robot.reason;
        }
        const auto report = console_.json ? report_as_json : report_as_text;
        console_.print(report(simulation_, wall_time_.count()));
        if (trace_) trace_->finish();
    }

    Simulation& simulation_;
    const RunOptions& options_;
    const Console& console_;
    std::optional<TraceWriter> trace_;
    std::chrono::duration<double> wall_time_{};
    std::optional<Ending> ending_;
};

/// Plays the run with graphics. Returns false, having done nothing, if there are none.
bool play_with_graphics(Run& run, const RunOptions& options, FileSource& files, const Console& console) {
    if constexpr (has_viewer) {
        if (!display_available()) return false;
        if (options.screenshot.empty()) {
            watch(run, files);
        } else {
            DraftFile picture(console.output_path(options.screenshot));
            picture.write(photograph(run, files, options.headless));
            if (run.ending()) picture.publish();
        }
    }
    return has_viewer;
}

ExitStatus play(Simulation& simulation, const RunOptions& options, FileSource& files, const Console& console) {
    Run run(simulation, options, console);
    if (!options.headless || !options.screenshot.empty()) {
        if (play_with_graphics(run, options, files, console)) return run.close();
        const char* lack = has_viewer ? "there is no display" : "this SimRob was built without its viewer";
        const char* remedy = has_viewer ? "put `xvfb-run -a` before the command" : "build it with SIMROB_VIEWER=ON";
        if (!options.screenshot.empty())
            throw SystemError(fmt::format("cannot take a screenshot: {}; {}", lack, remedy));
        console.note(fmt::format("{}, so the run is headless", lack));
    }
    while (!run.ending() && !run.interrupted()) {
        run.advance();
    }
    return run.close();
}

ExitStatus run_scenario(const RunOptions& options, const Console& console) {
    check_output("--trace", options.trace, ".csv");
    check_output("--screenshot", options.screenshot, ".png");
    Workspace workspace;
    const ScenarioFile file(options.scenario.source(), options.scenario.overrides, workspace.library);
    Scenario scenario = file.draw(options.scenario.parsed_seed());
    console.warn(workspace.library.take_warnings());  // they may explain why the episode cannot start
    std::vector<std::string> warnings;
    Simulation simulation(std::move(scenario), workspace.files, warnings);
    console.warn(warnings);

    defer_interruptions();
    const ExitStatus status = play(simulation, options, workspace.files, console);
    honour_interruption();
    return status;
}

}  // namespace

Subcommand run_subcommand() {
    const auto options = std::make_shared<RunOptions>();
    Subcommand command{"run",
                       "Run one episode of a scenario",
                       {"simrob run parking --seed 7", "simrob run office --controller my.py --headless --json"},
                       {{"SCENARIO", &options->scenario.name, "",
                         "A bundled name, such as parking, or a scenario, mesh or map file", true},
                        {"--headless", &options->headless, "", "Open no window, and run at full speed"},
                        {"--in-process", &options->in_process, "", "Run controllers in this process"},
                        {"--trace", &options->trace, "FILE.csv", "Write a row for each robot and tick"},
                        {"--screenshot", &options->screenshot, "FILE.png", "Save the last frame, then exit"}},
                       [options](const Console& console) { return run_scenario(*options, console); }};
    options->scenario.add_to(command.options);
    return command;
}

}  // namespace simrob
