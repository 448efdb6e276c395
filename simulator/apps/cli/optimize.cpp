// simrob optimize: searches for sensor layouts and values.
#include "tools/search/optimize.hpp"

#include "apps/cli/run_options.hpp"
#include "runtime/control/supervisor.hpp"
#include "runtime/platform/application/interruption.hpp"

namespace simrob::host {
namespace {

struct OptimizeOptions {
    std::string study;
    Words changes;
    std::string out;
    std::string jobs;
    HostingOptions hosting;
    bool headless = false;
};

void optimize_study(const OptimizeOptions& options, const Console& console) {
    const search::Request request{options.study,
                                  parse_settings("--set", options.changes),
                                  options.out,
                                  parse_jobs(options.jobs),
                                  options.hosting.limits.parsed(),
                                  !options.hosting.in_process};
    const auto [text, json] = optimize(
        request, messages_to(console), [] { defer_interruptions(); }, [] { return !was_interrupted(); });
    console.print(console.json ? json : text);
}

}  // namespace

Subcommand optimize_subcommand() {
    const auto options = std::make_shared<OptimizeOptions>();
    Subcommand command{
        "optimize",
        "Search for the best sensor layout, or the best parameter values",
        {"simrob optimize minibaja_sonars", "simrob optimize my_study.yaml --set search.generations=30 --out results"},
        {{"STUDY", &options->study, "", "A bundled study, or the path of a study file", true},
         {"--out", &options->out, "FOLDER",
          "The folder for the results (default STUDY_results). If the search is stopped, the same command continues "
          "it"},
         {"--set", &options->changes, "PATH=VALUE", "Change a value of the study, as in search.generations=5"},
         {"-j,--jobs", &options->jobs, "N", "How many episodes run in parallel (default: one per core)"},
         {"--headless", &options->headless, "", "Has no effect: this command never opens a window"}},
        [options](const Console& console) {
            try {
                optimize_study(*options, console);
            } catch (const Stopped&) {
                console.note("stopped; run the same command again to continue");
            }
            honour_interruption();
            return ExitStatus::ok;
        }};
    options->hosting.add_to(command.options);
    return command;
}

}  // namespace simrob::host
