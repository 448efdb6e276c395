// simrob run: one episode.
#include "cli/interruption.hpp"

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

ExitStatus run_scenario(const RunOptions& options, const Console& console) {
    options.check_outputs();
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
         {"--watch", &options->watch, "", "Start again whenever the controller, scenario or robot changes"}},
        [options](const Console& console) { return run_scenario(*options, console); }};
    options->add_to(command.options);
    return command;
}

}  // namespace simrob
