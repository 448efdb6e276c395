// simrob grade: marks what students hand in.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <future>

#include "apps/cli/workspace.hpp"
#include "io/files/text.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/platform/scratch_folder.hpp"
#include "tools/grade/marking.hpp"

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

    std::filesystem::path folder() const { return out.empty() ? "marks" : out; }
};

std::optional<Seeds> seeds_asked_for(const GradeOptions& options, const Assignment& assignment) {
    if (options.seeds.empty()) return options.practice ? std::optional(assignment.practice_seeds) : std::nullopt;
    const Location option = Location::in_option("--seeds " + options.seeds);
    if (options.practice) throw InputError(option, "give either --seeds or --practice");
    if (options.seeds.find_first_not_of("0123456789., ") == std::string::npos) {
        return read_seeds(Value::scalar(options.seeds, option));
    }
    return read_seeds(
        Value::scalar(decode_text(DiskFiles().read(options.seeds, option)), Location::in_file(options.seeds)));
}

/// Leaves out the results folder, which a `*` takes in from the second time on.
Paths submission_paths(const GradeOptions& options) {
    Paths paths;
    for (const std::filesystem::path path : options.submissions) {
        std::error_code ignored;
        if (symlink_status(path, ignored).type() == std::filesystem::file_type::not_found) {
            throw InputError({}, fmt::format("there is no submission '{}'; check its name", path.string()));
        }
        if (!equivalent(path, options.folder(), ignored)) paths.push_back(path);
    }
    if (paths.empty()) throw InputError({}, "the only submission is the results folder; choose another --out");
    return paths;
}

/// They are hidden anyway, unless they lie among the system's or Python's files.
Paths secrets_of(const GradeOptions& options, const Paths& submissions, const std::filesystem::path& scratch) {
    Paths secrets = submissions;
    secrets.insert(secrets.end(), {options.folder(), scratch, options.seeds, options.worksheet, "/home", "/root"});
    if (const char* home = std::getenv("HOME")) secrets.emplace_back(home);
    return secrets;
}

void apply_choices(const std::vector<std::string>& choices, std::vector<Submission>& submissions) {
    std::vector<std::string> names(submissions.size());
    std::ranges::transform(submissions, names.begin(), &Submission::name);
    for (const std::string& typed : choices) {
        const Location location = Location::in_option("--run " + typed);
        const std::size_t equals = typed.rfind('=');
        if (equals == std::string::npos)
            throw InputError(location, "give a submission's name and its file, as in --run ana=main.py");
        const auto named = std::ranges::find(submissions, typed.substr(0, equals), &Submission::name);
        if (named == submissions.end())
            throw InputError(location, unknown_name("submission", typed.substr(0, equals), names));
        named->choice = typed.substr(equals + 1);
    }
}

std::string class_as_json(const Exam& exam, const std::vector<Mark>& marks, const Gradebook& book) {
    const Assignment& assignment = exam.assignment;
    Json json{{"assignment", assignment.title},
              {"seeds", exam.seeds},
              {"out_of", assignment.points()},
              {"sandbox", name_of(exam.toolchain.sandbox.kind)}};
    for (const Mark& mark : marks) {
        Json row{{"name", mark.submission.name},
                 {"submission", mark.submission.path},
                 {"id", mark.submission.student.id},
                 {"status", name_of(mark.status)},
                 {"points", mark.has_points() ? Json(mark.total()) : Json()},
                 {"passed", mark.passes()},
                 {"episodes", mark.trials.size()},
                 {"note", mark.note()},
                 {"flags", mark.flags},
                 {"feedback", book.feedback_file(mark.submission).string()}};
        for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
            row["rubric"][assignment.rubric[i].name] = mark.has_points() ? Json(mark.points[i]) : Json();
        }
        json["marks"].push_back(row);
    }
    return to_text(json);
}

std::string class_as_text(const Exam& exam, const std::vector<Mark>& marks, const std::filesystem::path& out) {
    std::string text;
    for (const Mark& mark : marks) {
        const std::string note = mark.note();
        text += mark.submission.name + ": ";
        text += mark.has_points() ? fmt::format("{:g} of {:g}", mark.total(), exam.assignment.points())
                                  : "needs the lecturer";
        if (!mark.flags.empty()) text += fmt::format(" ({})", fmt::join(mark.flags, "; "));
        text += (note.empty() ? "" : "; ") + note + "\n";
    }
    return text + fmt::format("The marks, the seeds and the feedback are in '{}'.\n", out.string());
}

ExitStatus grade(const GradeOptions& options, const Console& console) {
    Workspace workspace;
    const std::filesystem::path prefix = installation_prefix();
    const Assignment assignment =
        load_assignment(Value::scalar(options.assignment, {}), prefix / "share/simrob/assignments", workspace.assets);
    const std::optional<Seeds> seeds = seeds_asked_for(options, assignment);
    const std::size_t jobs = parse_jobs(options.jobs);
    const Paths paths = submission_paths(options);
    std::optional<MoodleWorksheet> worksheet;
    if (!options.worksheet.empty()) worksheet.emplace(options.worksheet, assignment.points());
    Toolchain toolchain(prefix, !options.no_sandbox);
    Exam exam(assignment, toolchain, workspace.assets);
    exam.runs_binaries = options.allow_binaries;
    exam.check_episodes(assignment.practice_seeds);
    exam.sources = workspace.files.sources;

    defer_interruptions();
    std::string report;
    std::vector<std::string> warnings;
    {
        const ScratchFolder scratch;
        std::ranges::copy(secrets_of(options, paths, scratch.path()), std::back_inserter(toolchain.sandbox.hidden));
        std::vector<Submission> submissions =
            list_submissions(paths, scratch.path(), assignment.limits.submission_size);
        std::vector<std::string> unused_worksheets;
        const std::optional<MoodleWorksheet> found =
            find_worksheet(submissions, paths, options.folder() / "moodle.csv", assignment.points(), unused_worksheets);
        if (!worksheet) {
            worksheet = found;
            if (found) console.note(fmt::format("Moodle's worksheet is '{}'", found->file.string()));
            console.warn(unused_worksheets);
        }
        Gradebook book(options.folder());
        console.warn(open_exam(exam, book, submissions, {seeds, options.practice, options.out.empty()}));
        console.warn(workspace.assets.take_warnings());
        book.use_worksheet(worksheet, assignment.points());
        apply_choices(options.choices, submissions);

        // This thread only watches for Ctrl-C, so that the other can take its time to clean up.
        std::stop_source stop;
        std::vector<Mark> marks;
        std::future<void> marking = std::async(std::launch::async, [&] {
            std::size_t done = 0;
            marks = mark_class(exam, submissions, book, jobs, scratch.path(), stop.get_token(),
                               [&](const Submission& one, bool is_new) {
                                   console.note(fmt::format("[{}/{}] {}{}", ++done, submissions.size(), one.name,
                                                            is_new ? "" : ", as marked before"));
                               });
        });
        while (marking.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            if (was_interrupted()) stop.request_stop();
        }
        if (was_interrupted()) {
            console.note("the marks so far are kept; the same command goes on from here");
        } else {
            marking.get();
            warnings = warnings_about(marks, submissions);
            std::ranges::move(book.worksheet_warnings(), std::back_inserter(warnings));
            report = console.json ? class_as_json(exam, marks, book) : class_as_text(exam, marks, options.folder());
        }
    }
    honour_interruption();
    console.print(report);
    console.warn(warnings);  // after a long list of marks, so that they are not missed
    return ExitStatus::ok;
}

}  // namespace

Subcommand grade_subcommand() {
    const auto options = std::make_shared<GradeOptions>();
    return {"grade",
            "Build, run and mark students' controllers",
            {"simrob grade wall_following my.cpp --practice", "simrob grade parking handed_in/* --seeds secret.txt"},
            {{"ASSIGNMENT", &options->assignment, "", "A bundled name, such as wall_following, or a path", true},
             {"SUBMISSION", &options->submissions, "",
              "A .c, .cpp or .py file, a folder, a zip, or a class from Moodle or Canvas", true},
             {"--out", &options->out, "DIR", "Where the marks and the feedback go (default marks)"},
             {"--seeds", &options->seeds, "LIST|FILE",
              "As in 3,7,20..30 (default: those of the marks in DIR, or new ones)"},
             {"--practice", &options->practice, "", "Use the assignment's public practice seeds"},
             {"--worksheet", &options->worksheet, "FILE.csv",
              "Moodle's grading worksheet, to fill in (default: one beside the submissions)"},
             {"--run", &options->choices, "NAME=FILE", "Which file of a submission is its controller"},
             {"--allow-binaries", &options->allow_binaries, "", "Run a .so file that comes without its source"},
             {"--no-sandbox", &options->no_sandbox, "", "Build and run submissions unconfined, with all your rights"},
             {"-j,--jobs", &options->jobs, "N", "Builds and episodes at once (default: one for each core)"}},
            [options](const Console& console) { return grade(*options, console); }};
}

}  // namespace simrob::host
