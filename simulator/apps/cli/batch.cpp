// simrob batch: many episodes, and what they come to.
#include <fmt/format.h>

#include "apps/cli/batch_report.hpp"
#include "apps/cli/output_file.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/run_options.hpp"
#include "core/model/units.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/platform/scratch_folder.hpp"
#include "runtime/platform/system.hpp"
#include "tools/batch/batch.hpp"
#include "tools/batch/slurm.hpp"

namespace simrob::host {
namespace {

struct BatchOptions {
    ScenarioOptions scenario;
    HostingOptions hosting;
    std::string seeds = "1..100";
    Words sweeps;
    std::string out;
    std::string report;
    std::string jobs;
    std::string shard = "1/1";
    bool slurm = false;
    std::string tasks;
    Words sbatch_options;
    bool headless = false;
};

SlurmRequest slurm_request(const BatchOptions& options, const RunSpec& spec) {
    SlurmRequest request{{(installation_prefix() / this_system.program).string(), "batch", options.scenario.name,
                          "--seeds", options.seeds},
                         options.sbatch_options};
    Words& command = request.batch_command;
    std::ranges::copy(as_arguments(spec.overrides, spec.limits), std::back_inserter(command));
    for (const std::string& sweep : options.sweeps) {
        command.insert(command.end(), {"--sweep", sweep});
    }
    if (options.hosting.in_process) command.emplace_back("--in-process");
    if (!options.tasks.empty()) {
        request.tasks = rule::number.between(1, 1000).read_whole(option_value("--tasks", options.tasks));
    }
    return request;
}

void check_batch_options(const BatchOptions& options, const Shard& shard) {
    check_output("--report", options.report, ".html");
    check_output("--out", options.out, ".db", is_result_store);
    if (!options.out.empty() && options.out == options.report)
        throw InputError(Location::in_option("--report"),
                         "--out already uses this name; give each output a different name");
    if (options.out.empty() && (options.slurm || shard.count > 1))
        throw InputError({}, "say where the results go, as in --out results.db");
    if (options.slurm && shard.count > 1)
        throw InputError(Location::in_option("--shard"), "--slurm makes its own shards; leave out --slurm or --shard");
    if (!options.slurm && (!options.tasks.empty() || !options.sbatch_options.empty()))
        throw InputError({}, "--tasks and --sbatch need --slurm; add --slurm");
}

void run_batch(const BatchOptions& options, const Console& console) {
    const Shard shard = Shard::parse(options.shard);
    check_batch_options(options, shard);
    const std::size_t jobs = parse_jobs(options.jobs);
    const RunSpec spec = options.hosting.applied_to(options.scenario.parsed());
    const SlurmRequest request = slurm_request(options, spec);
    const BatchPlan plan(spec, options.sweeps, read_seeds(option_value("--seeds", options.seeds)));
    console.warn(check_plan(plan));

    std::optional<ScratchFolder> scratch;
    const std::filesystem::path file =
        options.out.empty() ? scratch.emplace().path() / "results.db" : std::filesystem::path(options.out);
    ResultStore store = ResultStore::open_for(file, plan.definition, shard.to_text());
    check_inputs(store);
    const std::vector<EpisodeKey> wanted = plan.episodes(store, shard);
    const std::vector<EpisodeKey> missing = missing_from(store, wanted);
    store.save();
    const std::size_t earlier = wanted.size() - missing.size();
    if (earlier > 0)
        console.note(fmt::format("{} of the {} episodes are in '{}' already", earlier, wanted.size(), options.out));

    defer_interruptions();
    if (options.slurm) {
        run_on_slurm(
            store, plan, request, [&](const std::string& news) { console.note(news); },
            [] { return !was_interrupted(); });
    } else {
        ProgressBar bar(wanted.size(), earlier);
        run_episodes(store, missing, jobs, !spec.in_process, [&](std::size_t done) {
            bar.show(done);
            return !was_interrupted();
        });
    }
    if (!was_interrupted()) {
        present_summary(BatchSummary(store, wanted), store, options.report, console);
    } else if (!scratch) {
        console.note("stopped; run the same command again to continue");
    }
}

}  // namespace

Subcommand batch_subcommand() {
    const auto options = std::make_shared<BatchOptions>();
    Subcommand command{"batch",
                       "Run a scenario with many seeds, and compare settings",
                       {"simrob batch parking --seeds 1..1000 --out parking.db --report parking.html",
                        "simrob batch parking --sweep noise=1,2,4 --robot minibaja,minibaja_hcsr04"},
                       {{"SCENARIO", &options->scenario.name, "",
                         "A bundled scenario, such as parking, or a scenario, mesh or map file", true},
                        {"--seeds", &options->seeds, "LIST", "The seeds to run, as in 3,7,20..30 (default 1..100)"},
                        {"--sweep", &options->sweeps, "KEY=a,b,c",
                         "Try each of these values. KEY is a path as in --set, or params.NAME, robot or controller"},
                        {"--out", &options->out, "FILE.db",
                         "Save the results in this file. If the batch is stopped, the same command continues it"},
                        {"--report", &options->report, "FILE.html", "Write a web page with tables and plots"},
                        {"-j,--jobs", &options->jobs, "N", "How many episodes run in parallel (default: one per core)"},
                        {"--shard", &options->shard, "I/N", "Run only part I of N. Join the parts with `simrob merge`"},
                        {"--slurm", &options->slurm, "", "Run the batch on a cluster, as a Slurm job array"},
                        {"--tasks", &options->tasks, "N",
                         "Number of tasks in the Slurm array (default: one per 250 episodes, from 2 to 100)"},
                        {"--sbatch", &options->sbatch_options, "OPTION",
                         "An option to pass to sbatch, as in --sbatch=--partition=short"},
                        {"--headless", &options->headless, "", "Has no effect: this command never opens a window"}},
                       [options](const Console& console) {
                           run_batch(*options, console);
                           honour_interruption();
                           return ExitStatus::ok;
                       }};
    options->scenario.add_to(command.options);
    std::erase_if(command.options, [](const Option& option) { return option.name == "--seed"; });
    options->hosting.add_to(command.options);
    return command;
}

}  // namespace simrob::host
