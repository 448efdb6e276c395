// simrob run: one episode.
#include <set>

#include "cli/interruption.hpp"
#include "cli/output_file.hpp"
#include "cli/watched_run.hpp"
#include "record/recording_reader.hpp"

namespace simrob {
namespace {

ExitStatus run_once(const RunOptions& options, const Console& console) {
    Workspace workspace;
    LiveRun run(options, workspace, console);
    defer_interruptions();
    run.begin(workspace);
    if (play_with_graphics(run, options.play, console)) return run.close();
    while (!run.ending() && !run.interrupted()) {
        run.advance();
    }
    return run.close();
}

void check_outputs_differ(const RunOptions& options) {
    std::set<std::filesystem::path> taken;
    for (const std::string& name : {options.trace, options.record, options.play.screenshot}) {
        std::error_code unreachable;  // writing it will say why
        if (name.empty() || taken.insert(weakly_canonical(std::filesystem::absolute(name), unreachable)).second)
            continue;
        throw InputError(Location::in_file(name), "another output has this name; give each its own");
    }
}

ExitStatus run_scenario(const RunOptions& options, const Console& console) {
    check_output("--trace", options.trace, ".csv");
    check_output("--record", options.record, ".db");
    check_output("--screenshot", options.play.screenshot, ".png");
    check_outputs_differ(options);
    if (options.watch && !options.play.screenshot.empty()) {
        throw InputError(Location::in_option("--watch"), "--screenshot ends the run; leave out one of the two");
    }
    if (is_database_file(options.scenario.name)) {
        throw InputError(Location::in_file(options.scenario.name), "this is a recording; play it with `simrob replay`");
    }
    if (options.watch) defer_interruptions();
    const ExitStatus status = options.watch ? run_and_watch(options, console) : run_once(options, console);
    honour_interruption();
    return status;
}

}  // namespace

Subcommand run_subcommand() {
    const auto options = std::make_shared<RunOptions>();
    Subcommand command{
        "run",
        "Run one episode of a scenario",
        {"simrob run parking --seed 7", "simrob run office --controller my.py --watch",
         "simrob run parking --headless --json --record run.db"},
        {{"SCENARIO", &options->scenario.name, "", "A bundled name, such as parking, or a scenario, mesh or map file",
          true},
         {"--watch", &options->watch, "", "Start again whenever the controller, scenario or robot changes"},
         {"--trace", &options->trace, "FILE.csv", "Write a row for each robot and tick"},
         {"--record", &options->record, "FILE.db", "Write a recording, for `simrob replay`"}},
        [options](const Console& console) { return run_scenario(*options, console); }};
    options->play.add_to(command.options);
    options->scenario.add_to(command.options);
    options->hosting.add_to(command.options);
    return command;
}

}  // namespace simrob
