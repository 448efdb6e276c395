#include "apps/cli/output_options.hpp"

#include <set>

#include "apps/cli/output_file.hpp"
#include "apps/cli/window/real_time_source.hpp"
#include "io/recording/recording_reader.hpp"
#include "runtime/platform/application/interruption.hpp"

namespace simrob::host {
namespace {

void check_outputs_differ(const RunOptions& options) {
    std::set<std::filesystem::path> taken;
    for (const std::string& name : {options.trace, options.record, options.census, options.census_plot,
                                    options.play.screenshot, options.play.video}) {
        std::error_code unreachable;  // writing it will say why
        if (name.empty() || taken.insert(weakly_canonical(std::filesystem::absolute(name), unreachable)).second)
            continue;
        throw InputError(Location::in_file(name), "another output has this name; give each output a different name");
    }
}

}  // namespace

void RunOptions::add_to(std::vector<Option>& options) {
    options.insert(options.end(),
                   {{"--trace", &trace, "FILE.csv", "Write a CSV file with a row for each robot and controller step"},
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
                         "a run in real time cannot wait for drawing; save it with --record, and then make the video "
                         "with `simrob replay`");
    }
    check_outputs();
}

RunRequest RunOptions::parsed(const Console& console) const {
    RunRequest request{
        hosting.applied_to(scenario.parsed()),
        {console.output_path(trace), trace_rows.parsed(), record, console.output_path(census),
         console.output_path(census_plot)},
        {messages_to(console), [&](const std::string& error) { console.fail(ExitStatus::bad_input, error); },
         [] { defer_interruptions(); },
         [&](const RunSummary& summary) { console.print(console.json ? summary.json : summary.text); }}};
    request.judges_at_time_limit = play.picture_option().empty() || !request.spec.overrides.duration;
    request.spec.warn = [&](const std::string& warning) { console.warn({warning}); };
    return request;
}

ExitStatus exit_status_for(Outcome outcome) {
    if (outcome == Outcome::controller_error) return ExitStatus::controller_error;
    if (outcome == Outcome::link_error) return ExitStatus::system_failure;
    const bool is_met = outcome == Outcome::done || outcome == Outcome::timeout || outcome == Outcome::success;
    return is_met ? ExitStatus::ok : ExitStatus::not_met;
}

ExitStatus play_paced(PacedRun& run, const PlayOptions& options, const Console& console) {
    if (wants_graphics(options, console)) {
        RealTimeSource source(run);
        draw(source, options, console);
        source.finish();
    } else {
        run.perform([](const Snapshot& /*tick*/) {});
    }
    return exit_status_for(run.outcome);
}

}  // namespace simrob::host
