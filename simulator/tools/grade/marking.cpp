#include "tools/grade/marking.hpp"

#include <fmt/format.h>

#include "core/model/parallel.hpp"
#include "runtime/control/supervisor.hpp"
#include "runtime/platform/scratch_folder.hpp"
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

}  // namespace

std::vector<std::string> warnings_about(const std::vector<Mark>& marks, const std::vector<Submission>& submissions) {
    std::vector<std::string> warnings;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (const std::string warning = warning_about(marks[i], submissions[i]); !warning.empty())
            warnings.push_back(submissions[i].name + " " + warning);
    }
    return warnings;
}

std::vector<std::string> open_exam(Exam& exam, Gradebook& book, std::vector<Submission>& submissions,
                                   const MarkingRequest& request) {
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
        const bool is_other_assignment = request.is_default_folder && !old->title.empty() && old->title != now.title;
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

std::vector<Mark> mark_class(const Exam& exam, const std::vector<Submission>& submissions, Gradebook& book,
                             std::size_t jobs, const std::filesystem::path& scratch, const std::stop_token& stop,
                             const MarkingProgress& progress) {
    std::mutex mutex;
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
        progress(submission, mark.has_value());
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

}  // namespace simrob::host
