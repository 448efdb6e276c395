// simrob grade: marks what students hand in.
#include "apps/cli/run_options.hpp"
#include "io/files/text.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/grade/mark_sheets.hpp"
#include "tools/grade/marking.hpp"
#include "tools/run/tracked_files.hpp"

namespace simrob::host {
namespace {

struct GradeOptions {
    std::string assignment;
    std::vector<std::string> submissions;
    std::string out;
    std::string jobs;
    std::string seeds;
    std::string worksheet;
    std::vector<std::string> choices;
    bool practice = false;
    bool allow_binaries = false;
    bool no_sandbox = false;
};

std::optional<Seeds> seeds_asked_for(const GradeOptions& options) {
    if (options.seeds.empty()) return std::nullopt;
    const Value typed = option_value("--seeds", options.seeds);
    if (options.practice) throw InputError(typed.location, "give either --seeds or --practice");
    if (options.seeds.find_first_not_of("0123456789., ") == std::string::npos) return read_seeds(typed);
    return read_seeds(
        Value::scalar(decode_text(DiskFiles().read(options.seeds, typed.location)), Location::in_file(options.seeds)));
}

GradingRequest grading_request(const GradeOptions& options) {
    GradingRequest request{.assignment = Value::scalar(options.assignment, {}),
                           .submissions = {options.submissions.begin(), options.submissions.end()},
                           .out = options.out,
                           .seeds = seeds_asked_for(options),
                           .is_practice = options.practice,
                           .worksheet = options.worksheet,
                           .secrets = {options.seeds},
                           .runs_binaries = options.allow_binaries,
                           .must_confine = !options.no_sandbox,
                           .jobs = parse_jobs(options.jobs),
                           .prefix = installation_prefix()};
    for (const std::string& typed : options.choices) {
        const Location location = Location::in_option("--run " + typed);
        const std::size_t equals = typed.rfind('=');
        if (equals == std::string::npos)
            throw InputError(location, "give a submission's name and its file, as in --run ana=main.py");
        request.choices.push_back({typed.substr(0, equals), typed.substr(equals + 1), location});
    }
    return request;
}

ExitStatus grade(const GradeOptions& options, const Console& console) {
    TrackedFiles inputs;
    Workspace workspace(inputs);
    ClassGrading grading(grading_request(options), workspace.assets, inputs.sources);
    defer_interruptions();
    const std::optional<ClassMarks> result = grading.run(messages_to(console), was_interrupted);
    honour_interruption();
    if (result) {
        console.print(console.json ? class_as_json(*result) : class_as_text(*result));
        console.warn(result->warnings);  // after a long list of marks, so that they are not missed
    }
    return ExitStatus::ok;
}

}  // namespace

Subcommand grade_subcommand() {
    const auto options = std::make_shared<GradeOptions>();
    return {
        "grade",
        "Build, run and mark students' controllers",
        {"simrob grade wall_following my.cpp --practice", "simrob grade parking handed_in/* --seeds secret.txt"},
        {{"ASSIGNMENT", &options->assignment, "",
          "A bundled assignment, such as wall_following, or the path of your own", true},
         {"SUBMISSION", &options->submissions, "",
          "A .c, .cpp or .py file, a folder, a zip, or a whole class's download from Moodle or Canvas", true},
         {"--out", &options->out, "DIR", "The folder for the marks and the feedback (default: marks)"},
         {"--seeds", &options->seeds, "LIST|FILE",
          "The seeds to run, as in 3,7,20..30 (default: the seeds of the marks already in DIR, or else new random "
          "seeds)"},
         {"--practice", &options->practice, "", "Use the assignment's public practice seeds"},
         {"--worksheet", &options->worksheet, "FILE.csv",
          "Moodle's grading worksheet, to fill in (default: a worksheet found next to the submissions)"},
         {"--run", &options->choices, "NAME=FILE", "Use FILE as the controller of the submission NAME"},
         {"--allow-binaries", &options->allow_binaries, "",
          "Run a .so file that was handed in without its source code"},
         {"--no-sandbox", &options->no_sandbox, "",
          "Build and run submissions without a sandbox. They can then do anything that you can"},
         {"-j,--jobs", &options->jobs, "N", "How many builds and episodes run in parallel (default: one per core)"}},
        [options](const Console& console) { return grade(*options, console); }};
}

}  // namespace simrob::host
