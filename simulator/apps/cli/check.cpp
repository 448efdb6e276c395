// simrob check: does an assignment mark as it should?
#include "apps/cli/run_options.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/platform/scratch_folder.hpp"
#include "tools/grade/assignment_check.hpp"
#include "tools/run/tracked_files.hpp"

namespace simrob::host {
namespace {

struct CheckOptions {
    std::string assignment;
    std::string solutions;
    std::string reference;
    std::string seeds;
    std::string out;
    std::string jobs;
    bool no_sandbox = false;
};

std::optional<AssignmentCheck> run_check(const CheckOptions& options, const Console& console) {
    TrackedFiles inputs;
    Workspace workspace(inputs);
    const ScratchFolder scratch;
    GradingRequest request{.assignment = Value::scalar(options.assignment, {}),
                           .out = options.out.empty() ? scratch.path() / "marks" : std::filesystem::path(options.out),
                           .runs_binaries = true,
                           .must_confine = !options.no_sandbox,
                           .jobs = parse_jobs(options.jobs),
                           .prefix = installation_prefix()};
    if (!options.seeds.empty()) request.seeds = read_seeds(option_value("--seeds", options.seeds));
    const std::vector<Probe> probes =
        find_probes(load_assignment(request.assignment, request.prefix / "share/simrob/assignments", workspace.assets),
                    options.solutions, options.reference, request.prefix);
    hand_in(probes, scratch.path(), request);
    ClassGrading grading(request, workspace.assets, inputs.sources);
    defer_interruptions();
    const std::optional<ClassMarks> marks = grading.run(messages_to(console), was_interrupted);
    return marks ? std::optional(judge_probes(probes, *marks)) : std::nullopt;
}

ExitStatus check_assignment(const CheckOptions& options, const Console& console) {
    const std::optional<AssignmentCheck> check = run_check(options, console);
    honour_interruption();
    if (check) console.print(console.json ? check->as_json() : check->as_text());
    return check && check->has_passed() ? ExitStatus::ok : ExitStatus::not_met;
}

}  // namespace

Subcommand check_subcommand() {
    const auto options = std::make_shared<CheckOptions>();
    return {
        "check",
        "Check that an assignment gives full marks to its reference solution, and low marks to its starter",
        {"simrob check my_lab", "simrob check my_lab --seeds 1..50 --out trial"},
        {{"ASSIGNMENT", &options->assignment, "", "A bundled assignment, or the path of your own", true},
         {"--solutions", &options->solutions, "DIR",
          "The folder with the files reference* and partial* (default: the assignment's folder `solutions`)"},
         {"--reference", &options->reference, "FILE",
          "The reference solution, if it is not in the folder of solutions"},
         {"--seeds", &options->seeds, "LIST",
          "The seeds to run, as in 3,7,20..30 (default: new random seeds, as many as `grade` uses)"},
         {"--out", &options->out, "DIR", "Save the marks and the feedback in this folder"},
         {"--no-sandbox", &options->no_sandbox, "", "Build and run the solutions without a sandbox"},
         {"-j,--jobs", &options->jobs, "N", "How many builds and episodes run in parallel (default: one per core)"}},
        [options](const Console& console) { return check_assignment(*options, console); }};
}

}  // namespace simrob::host
