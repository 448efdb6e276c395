#include "apps/cli/run_outputs.hpp"

#include <fmt/format.h>

#include <set>

#include "apps/cli/output_file.hpp"
#include "io/recording/recording_reader.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host {
namespace {

void check_outputs_differ(const RunOptions& options) {
    std::set<std::filesystem::path> taken;
    for (const std::string& name : {options.trace, options.record, options.census, options.census_plot,
                                    options.play.screenshot, options.play.video}) {
        std::error_code unreachable;  // writing it will say why
        if (name.empty() || taken.insert(weakly_canonical(std::filesystem::absolute(name), unreachable)).second)
            continue;
        throw InputError(Location::in_file(name), "another output has this name; give each its own");
    }
}

}  // namespace

void RunOptions::add_to(std::vector<Option>& options) {
    options.insert(options.end(), {{"--trace", &trace, "FILE.csv", "Write a row for each robot and tick"},
                                   trace_rows.option(),
                                   {"--record", &record, "FILE.db", "Write a recording, for `simrob replay`"}});
    play.add_to(options);
    scenario.add_to(options);
    hosting.add_to(options);
}

void RunOptions::check_outputs() const {
    check_output("--trace", trace, ".csv");
    if (trace_rows.parsed().any() && trace.empty())
        throw InputError(Location::in_option("--include"), "this adds rows to a trace; add --trace FILE.csv");
    check_output("--record", record, ".db", is_recording_file);
    check_output("--census", census, ".csv");
    check_output("--census-plot", census_plot, ".svg");
    play.check();
    check_outputs_differ(*this);
}

void RunOptions::check_live_outputs() const {
    if (!play.video.empty()) {
        throw InputError(Location::in_option("--video"),
                         "a link cannot wait for drawing; --record it, and film it with `simrob replay`");
    }
    check_outputs();
}

void RunOptions::check_census(const Scenario& drawn) const {
    if ((census.empty() && census_plot.empty()) || !drawn.world.population.people.empty()) return;
    throw InputError(Location::in_option(census.empty() ? "--census-plot" : "--census"),
                     "this scenario has no `people`; try it with village");
}

Scenario draw_scenario(const Value& source, const ScenarioOptions& options, AssetCache& assets,
                       const Console& console) {
    Scenario scenario = ScenarioFile(source, options.overrides, assets).draw(options.parsed_seed());
    console.warn(assets.take_warnings());
    return scenario;
}

ExitStatus exit_status_for(Outcome outcome) {
    if (outcome == Outcome::controller_error) return ExitStatus::controller_error;
    if (outcome == Outcome::link_error) return ExitStatus::system_failure;
    return outcome == Outcome::failure || outcome == Outcome::gave_up ? ExitStatus::not_met : ExitStatus::ok;
}

std::string title_of(const ScenarioOptions& options) {
    return fmt::format("{}, seed {}", std::filesystem::path(options.name).stem().string(), options.parsed_seed());
}

RunOutputs::RunOutputs(const RunOptions& options, const std::vector<const RobotModel*>& robots, const World& world,
                       const std::function<RunDescription()>& describe, Workspace& workspace, const Console& console)
    : world_(&world), console_(console) {
    if (!options.trace.empty()) trace_.emplace(console.output_path(options.trace), robots, options.trace_rows.parsed());
    if (!options.record.empty())
        recording_.emplace(options.record, describe(), workspace.files.sources, workspace.files);
}

void RunOutputs::count_people(const RunOptions& options, const Scenario& scenario) {
    if (options.census.empty() && options.census_plot.empty()) return;
    census_.emplace(scenario.world.population, scenario.duration);
    census_file_ = options.census;
    census_plot_file_ = options.census_plot;
}

void RunOutputs::write_census(const Snapshot& last) {
    if (!census_) return;
    census_->observe(last);
    if (!census_file_.empty()) write_whole_file(console_.output_path(census_file_), census_->as_csv());
    if (!census_plot_file_.empty()) write_whole_file(console_.output_path(census_plot_file_), census_->as_svg());
}

std::function<void(const Snapshot&)> RunOutputs::observer() {
    if (!trace_ && !recording_ && !census_) return {};
    return [this](const Snapshot& decided) {
        if (trace_) {
            trace_->add(decided, *world_);
            trace_->save_now_and_then();
        }
        if (recording_) recording_->add(decided);
        if (census_) census_->observe(decided);
    };
}

void RunOutputs::note_edit(const std::string& what, const World& world) {
    world_ = &world;
    if (recording_) recording_->revise(what, world.objects);
}

Ending RunOutputs::finish(const RunReport& report) {
    for (const RobotResult& robot : report.result.robots) {
        if (robot.outcome >= Outcome::link_error) console_.fail(exit_status_for(robot.outcome), robot.reason);
    }
    const RunSummary summary = report.summary();
    if (recording_) recording_->finish(report.last, summary);
    console_.print(console_.json ? summary.json : summary.text);
    if (trace_) trace_->finish();
    write_census(report.last);
    return {summary.good, summary.outcome, summary.detail};
}

void RunOutputs::abandon(const Snapshot& last) {
    if (recording_) recording_->finish(last, std::nullopt);
    if (trace_) trace_->finish();
    write_census(last);
    console_.note(fmt::format("stopped at {:.1f} s, before the episode ended", last.time));
}

}  // namespace simrob::host
