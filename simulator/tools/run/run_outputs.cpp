#include "tools/run/run_outputs.hpp"

#include <fmt/format.h>

#include "core/episode/episode.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host {

void RunFiles::check_census(const Scenario& drawn) const {
    if ((census.empty() && census_plot.empty()) || !drawn.world.population.people.empty()) return;
    throw InputError(Location::in_option(census.empty() ? "--census-plot" : "--census"),
                     "this scenario has no `people`; try it with village");
}

std::string title_of(const RunSpec& spec) {
    const std::filesystem::path file = std::filesystem::path(spec.scenario).lexically_normal();
    const std::filesystem::path folder = file.parent_path().filename();
    const bool is_named_by_folder = file.stem() == "scenario" && !folder.empty() && folder != "..";
    return fmt::format("{}, seed {}", (is_named_by_folder ? folder : file.stem()).string(), spec.seed);
}

RunOutputs::RunOutputs(const RunFiles& files, const std::vector<const RobotModel*>& robots, const World& world,
                       const std::function<RunDescription()>& describe, TrackedFiles& inputs,
                       const RunListener& listener)
    : files_(files), world_(&world), listener_(listener) {
    if (!files.trace.empty()) trace_.emplace(files.trace, robots, files.trace_extras);
    if (!files.record.empty()) recording_.emplace(files.record, describe(), inputs.sources, inputs);
}

RunOutputs::RunOutputs(const RunFiles& files, const Simulation& simulation, TrackedFiles& inputs,
                       const RunListener& listener)
    : RunOutputs(
          files, models_of(simulation.episode()), simulation.episode().scenario().world,
          [&] { return describe_run(simulation.spec(), simulation.episode()); }, inputs, listener) {
    if (!files.census.empty() || !files.census_plot.empty())
        census_.emplace(world_->population, simulation.episode().scenario().duration);
}

void RunOutputs::write_census(const Snapshot& last) {
    if (!census_) return;
    census_->observe(last);
    if (!files_.census.empty()) write_whole_file(files_.census, census_->as_csv());
    if (!files_.census_plot.empty()) write_whole_file(files_.census_plot, census_->as_svg());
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

RunSummary RunOutputs::finish(const RunReport& report) {
    for (const RobotResult& robot : report.result.robots) {
        if (robot.outcome >= Outcome::link_error) listener_.error(robot.reason);
    }
    RunSummary summary = report.summary();
    if (recording_) recording_->finish(report.last, summary);
    listener_.ended(summary);
    if (trace_) trace_->finish();
    write_census(report.last);
    return summary;
}

void RunOutputs::abandon(const Snapshot& last) {
    if (recording_) recording_->finish(last, std::nullopt);
    if (trace_) trace_->finish();
    write_census(last);
    listener_.note(fmt::format("stopped at {:.1f} s, before the episode ended", last.time));
}

}  // namespace simrob::host
