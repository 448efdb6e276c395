#include "tools/grade/marking.hpp"

#include <fmt/format.h>

#include <future>

#include "core/model/parallel.hpp"
#include "runtime/control/supervisor.hpp"
#include "runtime/platform/scratch_folder.hpp"
#include "tools/grade/forbidden_parts.hpp"
#include "tools/grade/grader.hpp"

namespace simrob::host {
namespace {

std::string describe_difference(const Gradebook::Heading& old, const Gradebook::Heading& now) {
    if (old.fingerprint.empty()) return "without a record of their rubric";
    if (old.title != now.title) return fmt::format("for '{}'", old.title);
    if (old.fingerprint != now.fingerprint) return "under another rubric, or other limits or scenarios";
    return old.is_practice ? "on the practice seeds" : "on private seeds";
}

/// No mark that may be wrong is to pass unseen among the others.
std::string warning_about(const Mark& mark, const Submission& given) {
    const auto was_given = [&](const Mark::Earlier& one) { return one.path == given.path; };
    const auto has_crashed = [](const Trial& trial) { return trial.outcome == Trial::Outcome::controller_error; };
    if (mark.submission.path != given.path && std::ranges::any_of(mark.replaced, was_given))
        return fmt::format("keeps the mark of the newer work in '{}'", mark.submission.path);
    if (!mark.has_points()) return "needs the lecturer: " + mark.note();
    if (!mark.replaced.empty() && mark.replaced.back().points > mark.total())
        return fmt::format("had {:g} points, and now has {:g}", mark.replaced.back().points, mark.total());
    if (mark.status != Mark::Status::ran) return "could not be tried: " + mark.note();
    return std::ranges::all_of(mark.trials, has_crashed) ? "has 0, with an error in every episode: " + mark.note() : "";
}

/// Leaves out the results folder, which a `*` takes in from the second time on.
Paths submission_paths(const GradingRequest& request) {
    Paths paths;
    for (const std::filesystem::path& path : request.submissions) {
        std::error_code ignored;
        if (symlink_status(path, ignored).type() == std::filesystem::file_type::not_found) {
            throw InputError({}, fmt::format("there is no submission '{}'; check its name", path.string()));
        }
        if (!equivalent(path, request.folder(), ignored)) paths.push_back(path);
    }
    if (paths.empty()) throw InputError({}, "the only submission is the results folder; choose another --out");
    return paths;
}

/// They are hidden anyway, unless they lie among the system's or Python's files.
Paths secrets_of(const GradingRequest& request, const Exam& exam, const std::filesystem::path& scratch) {
    Paths secrets = request.submissions;
    secrets.insert(secrets.end(), request.secrets.begin(), request.secrets.end());
    secrets.insert(secrets.end(), {request.folder(), request.worksheet, scratch, "/home", "/root"});
    secrets.push_back(exam.assignment.file);
    for (const SourceFiles* files : {&exam.sources, &exam.judges}) {
        std::ranges::transform(*files, std::back_inserter(secrets), [](const auto& entry) { return entry.first; });
    }
    if (const char* home = std::getenv("HOME")) secrets.emplace_back(home);
    return secrets;
}

void apply_choices(const std::vector<GradingRequest::Choice>& choices, std::vector<Submission>& submissions) {
    std::vector<std::string> names(submissions.size());
    std::ranges::transform(submissions, names.begin(), &Submission::name);
    for (const auto& [name, file, location] : choices) {
        const auto named = std::ranges::find(submissions, name, &Submission::name);
        if (named == submissions.end()) throw InputError(location, unknown_name("submission", name, names));
        named->choice = file;
    }
}

/// Settles the exam's seeds and the submissions' names. Marks that were made under other rules are set aside if none
/// would be missed, and otherwise it throws InputError. Returns what to warn of.
std::vector<std::string> open_exam(Exam& exam, Gradebook& book, std::vector<Submission>& submissions,
                                   const GradingRequest& request) {
    Gradebook::Heading now{exam.assignment.title, exam.fingerprint(), request.is_practice};
    const std::optional<Gradebook::Heading> old = book.heading();
    const bool goes_on = old && old->fingerprint == now.fingerprint && old->is_practice == now.is_practice;
    const bool keeps_seeds = goes_on || (old && old->title == now.title && !old->is_practice && !old->seeds.empty());
    exam.seeds = request.seeds ? *request.seeds
                 : keeps_seeds ? old->seeds
                               : draw_seeds(exam.assignment.private_seed_count);
    now.seeds = exam.seeds;
    exam.check_episodes(exam.seeds);

    std::vector<std::string> warnings;
    const std::vector<std::string> others = book.others_than(submissions);
    if (old && !goes_on) {
        const bool is_other_assignment = request.out.empty() && !old->title.empty() && old->title != now.title;
        if (!others.empty() && !old->is_practice && !is_other_assignment) {
            throw InputError(Location::in_option("--out"),
                             fmt::format("this folder has marks that were made {}, as for '{}'. Choose another folder, "
                                         "or grade the whole class again",
                                         describe_difference(*old, now), others.front()));
        }
        warnings.push_back(fmt::format("the earlier marks were made {}; they are now in '{}'",
                                       describe_difference(*old, now), book.set_aside().string()));
    } else if (old && old->seeds != now.seeds && !others.empty()) {
        now.seeds = old->seeds;  // for later work
        warnings.push_back(
            fmt::format("{} earlier marks were made on other seeds, and stay as they are", others.size()));
    }
    book.begin(now);
    std::ranges::move(book.enrol(submissions), std::back_inserter(warnings));
    return warnings;
}

/// Returns the marks of `submissions`, in their order. Throws Stopped if asked to.
std::vector<Mark> mark_class(const Exam& exam, const std::vector<Submission>& submissions, Gradebook& book,
                             std::size_t jobs, const std::filesystem::path& scratch, const std::stop_token& stop,
                             const Messages& messages) {
    std::mutex mutex;
    std::size_t done = 0;
    in_parallel(submissions.size(), jobs, [&](std::size_t index) {
        if (stop.stop_requested()) throw Stopped();
        const Submission& submission = submissions[index];
        std::unique_lock lock(mutex);
        const std::optional<Mark> earlier = book.mark_of(submission);
        lock.unlock();
        const ScratchFolder own(scratch);
        const std::size_t own_jobs = std::max<std::size_t>(1, jobs / submissions.size());
        const std::optional<Mark> mark = mark_submission(exam, submission, earlier, own_jobs, own.path(), stop);
        lock.lock();
        if (mark) book.enter(exam, *mark);
        messages.note(
            fmt::format("[{}/{}] {}{}", ++done, submissions.size(), submission.name, mark ? "" : ", as marked before"));
        lock.unlock();
    });
    book.write_sheets(exam);
    const std::vector<Mark> all = book.marks();
    std::vector<Mark> marks;
    marks.reserve(submissions.size());
    for (const Submission& submission : submissions) {
        marks.push_back(
            *std::ranges::find(all, submission.name, [](const Mark& mark) { return mark.submission.name; }));
    }
    return marks;
}

}  // namespace

ClassGrading::ClassGrading(GradingRequest request, AssetCache& assets, const SourceFiles& sources)
    : request_(std::move(request)),
      assets_(assets),
      toolchain_(request_.prefix, request_.must_confine),
      exam_(load_assignment(request_.assignment, request_.prefix / "share/simrob/assignments", assets), toolchain_,
            assets) {
    request_.submissions = submission_paths(request_);
    if (request_.is_practice && !request_.seeds) request_.seeds = exam_.assignment.practice_seeds;
    if (!request_.worksheet.empty()) worksheet_.emplace(request_.worksheet, exam_.assignment.points());
    exam_.runs_binaries = request_.runs_binaries;
    exam_.reuses_marks = !request_.is_practice;  // a student asks again in order to try again
    exam_.note_progress = request_.note_progress;
    exam_.check_episodes(exam_.assignment.practice_seeds);
    exam_.check_judges();
    exam_.sources = sources;
    hide_parts(exam_.assignment.forbidden_parts, request_.prefix, toolchain_.sandbox);
}

/// It looks even if one was given, since a worksheet among the submissions must not be marked.
void ClassGrading::choose_worksheet(std::vector<Submission>& submissions, const Messages& messages) {
    std::vector<std::string> warnings;
    std::optional<MoodleWorksheet> found = find_worksheet(
        submissions, request_.submissions, request_.folder() / "moodle.csv", exam_.assignment.points(), warnings);
    if (worksheet_) return;
    if (found) messages.note(fmt::format("Moodle's worksheet is '{}'", found->file.string()));
    messages.warn(warnings);
    worksheet_ = std::move(found);
}

std::optional<ClassMarks> ClassGrading::run(const Messages& messages, const std::function<bool()>& is_interrupted) {
    const ScratchFolder scratch;
    std::ranges::copy(secrets_of(request_, exam_, scratch.path()), std::back_inserter(toolchain_.sandbox.hidden));
    std::vector<Submission> submissions =
        list_submissions(request_.submissions, scratch.path(), exam_.assignment.limits.submission_size);
    choose_worksheet(submissions, messages);
    Gradebook book(request_.folder());
    messages.warn(open_exam(exam_, book, submissions, request_));
    messages.warn(assets_.take_warnings());
    book.use_worksheet(worksheet_, exam_.assignment.points());
    apply_choices(request_.choices, submissions);

    // This thread only watches for an interruption, so that the other can take its time to clean up.
    std::stop_source stop;
    std::future<std::vector<Mark>> marking = std::async(std::launch::async, [&] {
        return mark_class(exam_, submissions, book, request_.jobs, scratch.path(), stop.get_token(), messages);
    });
    while (marking.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (is_interrupted()) stop.request_stop();
    }
    if (is_interrupted()) {
        if (exam_.reuses_marks) messages.note("the marks so far are kept; run the same command again to continue");
        return std::nullopt;
    }
    ClassMarks result{exam_.assignment, exam_.seeds, std::string(name_of(toolchain_.sandbox.kind)), request_.folder(),
                      marking.get()};
    for (std::size_t i = 0; i < submissions.size(); ++i) {
        if (const std::string warning = warning_about(result.marks[i], submissions[i]); !warning.empty())
            result.warnings.push_back(submissions[i].name + " " + warning);
    }
    std::ranges::move(book.worksheet_warnings(), std::back_inserter(result.warnings));
    return result;
}

}  // namespace simrob::host
