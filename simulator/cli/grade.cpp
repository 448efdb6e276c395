// simrob grade: marks what students hand in.
#include <fmt/format.h>

#include <future>

#include "cli/interruption.hpp"
#include "cli/json.hpp"
#include "cli/workspace.hpp"
#include "model/draft_file.hpp"
#include "model/text.hpp"
#include "model/units.hpp"
#include "study/grading/results_folder.hpp"
#include "study/scratch_folder.hpp"

namespace simrob {
namespace {

struct GradeOptions {
    std::string assignment;
    std::vector<std::string> submissions;
    std::string out = "marks";
    std::string jobs;
    std::string seeds;
    bool practice = false;
};

Seeds seeds_to_grade_on(const GradeOptions& options, const Assignment& assignment, FileSource& files) {
    if (options.seeds.empty()) {
        return options.practice ? assignment.practice_seeds : draw_seeds(assignment.private_seed_count);
    }
    const Location option = Location::in_option("--seeds " + options.seeds);
    if (options.practice) throw InputError(option, "give either --seeds or --practice");
    if (options.seeds.find_first_not_of("0123456789., ") == std::string::npos) {
        return read_seeds(Value::scalar(options.seeds, option));
    }
    return read_seeds(Value::scalar(decode_text(files.read(options.seeds, option)), Location::in_file(options.seeds)));
}

/// Leaves out the results folder, which a `*` takes in from the second time on.
std::vector<Submission> list_submissions(const GradeOptions& options) {
    std::vector<std::filesystem::path> paths;
    for (const std::filesystem::path path : options.submissions) {
        std::error_code ignored;
        if (symlink_status(path, ignored).type() == std::filesystem::file_type::not_found) {
            throw InputError({}, fmt::format("there is no submission '{}'; check its name", path.string()));
        }
        if (!equivalent(path, options.out, ignored)) paths.push_back(path);
    }
    if (paths.empty()) throw InputError({}, "the only submission is the results folder; choose another --out");
    return name_submissions(paths);
}

/// Refuses now what would otherwise fail after all the work.
void prepare_results_folder(const std::filesystem::path& folder) {
    std::error_code error;
    create_directories(folder, error);
    if (error) {
        throw InputError(Location::in_option("--out " + folder.string()),
                         fmt::format("cannot make this folder: {}; choose another", error.message()));
    }
    const DraftFile can_write(folder / "marks.csv");
}

std::string mark_line(const Mark& mark, const Exam& exam) {
    const std::string note = mark.note();
    return fmt::format("{}: {:g} of {:g}{}{}", mark.submission.name, mark.total(), exam.assignment.points(),
                       note.empty() ? "" : "; ", note);
}

std::string class_as_json(const Exam& exam, const std::vector<Mark>& marks, const std::filesystem::path& out) {
    const Assignment& assignment = exam.assignment;
    Json json{{"assignment", assignment.title}, {"seeds", exam.seeds}, {"out_of", assignment.points()}};
    for (const Mark& mark : marks) {
        Json row{{"name", mark.submission.name},
                 {"submission", mark.submission.path.string()},
                 {"status", name_of(mark.status)},
                 {"points", mark.total()},
                 {"passed", mark.passes()},
                 {"episodes", mark.trials.size()},
                 {"note", mark.note()},
                 {"feedback", (out / feedback_file(mark.submission)).string()}};
        for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
            row["rubric"][assignment.rubric[i].name] = mark.points[i];
        }
        json["marks"].push_back(row);
    }
    return to_text(json);
}

std::string class_as_text(const Exam& exam, const std::vector<Mark>& marks, const std::filesystem::path& out) {
    std::string text;
    for (const Mark& mark : marks) {
        text += mark_line(mark, exam) + "\n";
    }
    return text + fmt::format("The marks, the seeds and the feedback are in '{}'.\n", out.string());
}

/// Returns what to print.
std::string grade_class(const Exam& exam, const std::vector<Submission>& submissions, std::size_t jobs,
                        const std::filesystem::path& out, const Console& console, const std::stop_token& stop) {
    const ScratchFolder scratch;
    std::size_t done = 0;
    const std::vector<Mark> marks = mark_class(exam, submissions, jobs, scratch.path(), stop, [&](const Mark& mark) {
        console.note(fmt::format("[{}/{}] {}", ++done, submissions.size(), mark.submission.name));
        const auto aborted = std::ranges::find(mark.trials, Trial::Outcome::aborted, &Trial::outcome);
        if (aborted == mark.trials.end()) return;
        console.warn({mark.submission.name + ": an episode was aborted, perhaps by no fault of the student's; read " +
                      (out / feedback_file(mark.submission)).string()});
    });
    write_results(exam, marks, out);
    return (console.json ? class_as_json : class_as_text)(exam, marks, out);
}

ExitStatus grade(const GradeOptions& options, const Console& console) {
    Workspace workspace;
    const std::filesystem::path prefix = installation_prefix();
    const Assignment assignment =
        load_assignment(Value::scalar(options.assignment, {}), prefix / "share/simrob/assignments", workspace.library);
    const Exam exam{assignment, seeds_to_grade_on(options, assignment, workspace.files), Toolkit(prefix)};
    const std::size_t jobs = parse_jobs(options.jobs);
    const std::vector<Submission> submissions = list_submissions(options);
    check_episodes(assignment, exam.seeds, workspace.library);
    console.warn(workspace.library.take_warnings());
    prepare_results_folder(options.out);

    // This thread only watches for Ctrl-C, so that the other can take its time to clean up.
    defer_interruptions();
    std::stop_source stop;
    std::future<std::string> report = std::async(std::launch::async, [&] {
        return grade_class(exam, submissions, jobs, options.out, console, stop.get_token());
    });
    while (report.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (was_interrupted()) stop.request_stop();
    }
    honour_interruption();
    console.print(report.get());
    return ExitStatus::ok;
}

}  // namespace

Subcommand grade_subcommand() {
    const auto options = std::make_shared<GradeOptions>();
    return {"grade",
            "Build, run and mark students' controllers",
            {"simrob grade wall_following my.cpp --practice", "simrob grade parking handed_in/* --seeds secret.txt"},
            {{"ASSIGNMENT", &options->assignment, "", "A bundled name, such as wall_following, or a path", true},
             {"SUBMISSION", &options->submissions, "", "A .c, .cpp, .py or .so file, a folder or a zip", true},
             {"--out", &options->out, "DIR", "Where the marks and the feedback go (default marks)"},
             {"--seeds", &options->seeds, "LIST|FILE", "As in 3,7,20..30 (default: drawn, and saved with the marks)"},
             {"--practice", &options->practice, "", "Use the assignment's public practice seeds"},
             {"-j,--jobs", &options->jobs, "N", "Builds and episodes at once (default: one for each core)"}},
            [options](const Console& console) { return grade(*options, console); }};
}

}  // namespace simrob
