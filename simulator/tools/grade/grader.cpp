#include "tools/grade/grader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/erase.hpp>
#include <mutex>

#include "core/model/hash.hpp"
#include "core/model/parallel.hpp"
#include "io/files/plugin_file.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/grade/controller_build.hpp"
#include "tools/grade/forbidden_parts.hpp"
#include "tools/grade/paths.hpp"
#include "tools/grade/unpacking.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

/// After this many, the other episodes are skipped, so that a slow controller cannot hold up the class.
constexpr std::ptrdiff_t most_overruns = 2;

class Grader {
public:
    Grader(const Exam& exam, const Submission& submission, const fs::path& scratch, const std::stop_token& stop)
        : exam_(exam), stop_(stop), scratch_(scratch), mark_{.submission = submission} {
        // The lecturer may have put a starter of their own beside the assignment.
        for (const fs::directory_entry& entry : fs::directory_iterator(exam.assignment.file.parent_path())) {
            if (lower_case(entry.path().stem().string()).starts_with("starter") && entry.is_regular_file())
                starters_.insert(likeness_of(entry));
        }
    }

    std::optional<Mark> mark(const std::optional<Mark>& earlier, std::size_t jobs) {
        try {
            UnpackedWork work(mark_.submission.parts, scratch_, limits().submission_size);
            mark_.work = digest_of_files(work.top());
            if (earlier && is_older_than(*earlier)) return std::nullopt;
            const bool is_same_work = earlier && earlier->work == mark_.work;
            if (is_same_work && mark_.submission.choice.empty()) mark_.submission.choice = earlier->submission.choice;
            mark_.conditions = digest_of_conditions();
            const bool still_holds = is_same_work && earlier->has_points() && earlier->conditions == mark_.conditions;
            if (still_holds && exam_.reuses_marks) return std::nullopt;
            build_and_run(find_entry_point(work), jobs);
        } catch (const NeedsLecturer& problem) {
            leave_to_lecturer(problem.what());
        } catch (const BuildFailure& failure) {
            mark_.status = Mark::Status::build_failed;
            mark_.problem = without_scratch(failure.what());
        } catch (const Unusable& problem) {
            mark_.problem = without_scratch(problem.what());
        } catch (const fs::filesystem_error& error) {
            if (error.code() == std::errc::no_space_on_device) {
                throw SystemError("there is no room for scratch files; free some space or set TMPDIR");
            }
            mark_ = {
                .submission = mark_.submission,
                .problem = printable(fmt::format("its file '{}' cannot be used: {}; check its name and permissions",
                                                 error.path1().filename().string(), error.code().message()))};
        }
        for (const Criterion& criterion : exam_.assignment.rubric) {
            mark_.points.push_back(points_for(criterion, mark_.trials));
        }
        if (mark_.status == Mark::Status::ran || mark_.status == Mark::Status::build_failed) check_for_doubts();
        if (earlier) note_replaced(*earlier);
        return std::move(mark_);
    }

private:
    const GradingLimits& limits() const { return exam_.assignment.limits; }
    fs::path recording_of(std::size_t trial) const { return scratch_ / fmt::format("{}.db", trial); }
    fs::path build_folder() const { return scratch_ / "build"; }

    /// Printable, and with the student's own file names.
    std::string without_scratch(std::string text) const {
        for (const fs::path& folder : {sources_, build_folder() / "source", build_folder(), scratch_}) {
            if (!folder.empty()) erase_folder(text, folder);
        }
        return printable(text);
    }

    /// As when the whole class is given again, after this student's resubmission.
    bool is_older_than(const Mark& standing) const {
        const std::string& path = mark_.submission.path;
        return standing.submission.path != path && standing.work != mark_.work &&
               std::ranges::any_of(standing.replaced, [&](const Mark::Earlier& one) {
                   return one.path == path && one.work == mark_.work;
               });
    }

    void note_replaced(const Mark& earlier) {
        mark_.replaced = earlier.replaced;
        const double points = earlier.has_points() ? earlier.total() : 0;
        if (earlier.work != mark_.work || (earlier.has_points() && points != mark_.total()))
            mark_.replaced.push_back({earlier.submission.path, earlier.work, points});
        if (mark_.replaced.empty()) return;
        const double best = std::ranges::max(mark_.replaced, {}, &Mark::Earlier::points).points;
        if (best > mark_.total()) mark_.flags.push_back(fmt::format("had {:g} before", best));
    }

    std::uint64_t digest_of_conditions() const {
        Hash hash;
        hash.add_bytes(
            fmt::format("{} {} {} {} {}", exam_.seeds, mark_.submission.choice, exam_.runs_binaries,
                        name_of(exam_.toolchain.sandbox.kind),
                        last_write_time(exam_.toolchain.prefix / this_system.program).time_since_epoch().count()));
        return hash.value();
    }

    static std::uint64_t digest_of_files(const fs::path& top) {
        Hash hash;
        for (const fs::path& file : files_in(top)) {
            hash.add_bytes(file.lexically_relative(top).string());
            hash.add_bytes(content_of(file));
        }
        return hash.value();
    }

    std::string how_to_choose() const { return shell_words({"--run", mark_.submission.name + "=FILE"}); }

    std::optional<EntryPoint> try_to_choose(const std::string& wanted) const {
        try {
            return choose_entry_point(sources_, starters_, wanted);
        } catch (const NeedsLecturer& problem) {
            throw NeedsLecturer(fmt::format("{}. To fix this, grade again with {}", problem.what(), how_to_choose()));
        }
    }

    /// An archive beside the student's code is data or an old version, and stays shut.
    EntryPoint find_entry_point(UnpackedWork& work) {
        constexpr int deepest_nesting = 3;
        std::string wanted = mark_.submission.choice;
        if (work.keep_code_only_in(wanted)) wanted.clear();
        for (int depth = 0;; ++depth) {
            sources_ = work.top();
            const Paths files = files_in(sources_);
            const bool is_wanted_here =
                std::ranges::any_of(files, [&](const fs::path& file) { return path_ends_with(file, wanted); });
            const bool has_archives = depth < deepest_nesting && std::ranges::any_of(files, is_archive);
            if (has_archives && !(wanted.empty() ? holds_own_controller(sources_, starters_) : is_wanted_here) &&
                work.open_archives())
                continue;
            if (std::optional<EntryPoint> entry = try_to_choose(wanted)) return *entry;
            if (std::ranges::any_of(files, [](const fs::path& file) { return has_extension(file, {".ipynb"}); }))
                throw NeedsLecturer(
                    "its code is in a notebook. To fix this, save the code as a .py file and grade again");
            throw Unusable("it holds no controller; hand in a .c, .cpp or .py file, alone or in a folder or zip");
        }
    }

    void note_origin(const EntryPoint& entry) {
        Hash code;
        std::set<std::uint64_t> likenesses{likeness_of(entry.file)};
        for (const fs::path& file : files_in(sources_)) {
            if (is_source_file(file) && !starters_.contains(likeness_of(file))) likenesses.insert(likeness_of(file));
        }
        std::ranges::for_each(likenesses, [&](std::uint64_t one) { code.add_word(one); });
        if (!entry.is_starter) mark_.likeness = code.value();
        if (entry.is_starter) mark_.flags.emplace_back("the untouched starter");
        if (mark_.submission.student.is_late) mark_.flags.emplace_back("late");
        if (!entry.alternatives.empty())
            mark_.flags.push_back(
                printable(fmt::format("{} ran, not {}", mark_.ran, list_files(entry.alternatives, sources_))));
        const bool is_bundled = exam_.toolchain.bundled.contains(likeness_of(entry.file));
        if (is_bundled) mark_.flags.emplace_back("a bundled controller");
        if (!is_plugin_file(entry.file)) return;

        if (!is_bundled) mark_.flags.emplace_back("a binary");
        // The lecturer is trying the reference solution.
        const bool is_original =
            mark_.submission.parts.front().path.parent_path() == exam_.toolchain.prefix / "lib/simrob/plugins";
        if (exam_.runs_binaries || is_original) return;
        throw NeedsLecturer(
            fmt::format("it has no source code, only {}. To run it anyway, grade again with --allow-binaries",
                        is_bundled ? "a copy of a bundled controller" : "a built plugin"));
    }

    void build_and_run(const EntryPoint& entry, std::size_t jobs) {
        entry_ = entry;
        mark_.ran = printable(list_files({entry.file}, sources_));
        note_origin(entry);
        if (!has_extension(entry.file, {".py"})) refuse_forbidden_headers(exam_.assignment.forbidden_parts, sources_);
        const BuiltController built =
            build_controller(entry, sources_, build_folder(), exam_.toolchain, limits(), stop_);
        doubtful_sources_ = built.doubtful;
        mark_.build_warnings = without_scratch(built.warnings);
        const ReadySubmission ready{sources_, built.file.lexically_relative(sources_), build_folder()};
        run_trials(ready, jobs);
        mark_.status = Mark::Status::ran;
        mark_.evidence = scratch_ / "evidence";
        create_directories(mark_.evidence);
        keep_pictures();
        if (const Trial* failure = mark_.first_failure()) keep_evidence(ready, *failure);
    }

    void leave_to_lecturer(const std::string& problem) {
        mark_.status = Mark::Status::needs_lecturer;
        mark_.problem = without_scratch(problem) + (mark_.problem.empty() ? "" : "\n" + mark_.problem);
    }

    /// A mark that may be too low for no fault of the student's is not given.
    void check_for_doubts() {
        const auto aborted = std::ranges::find(mark_.trials, Trial::Outcome::aborted, &Trial::outcome);
        if (aborted != mark_.trials.end()) {
            return leave_to_lecturer(
                fmt::format("{}. Then grade it again", aborted->reason.substr(0, aborted->reason.find('\n'))));
        }
        if (mark_.total() > exam_.assignment.points() - 0.01) return;
        if (doubtful_sources_.size() > 1) {
            return leave_to_lecturer(
                fmt::format("it earns {:g} points, but {} cannot all be linked. To fix this, remove what is not needed "
                            "and grade again",
                            mark_.total(), list_files(doubtful_sources_, sources_)));
        }
        Paths others = entry_.alternatives;
        if (mark_.total() == 0 || entry_.is_starter) std::ranges::copy(entry_.possible, std::back_inserter(others));
        if (others.empty()) return;
        leave_to_lecturer(
            fmt::format("{} earns {:g} points, but it also holds {}. To choose the file to mark, grade again with {}",
                        mark_.ran, mark_.total(), list_files(others, sources_), how_to_choose()));
    }

    bool is_skipped(std::size_t index) const {
        const auto earlier = std::span(mark_.trials).first(index);
        return std::ranges::count(earlier, Trial::Outcome::overran, &Trial::outcome) >= most_overruns;
    }

    void run_trials(const ReadySubmission& ready, std::size_t jobs) {
        for (std::size_t scenario = 0; scenario < exam_.assignment.scenarios.size(); ++scenario) {
            for (const std::uint64_t seed : exam_.seeds) {
                mark_.trials.push_back({scenario, seed});
            }
        }
        std::mutex mutex;
        std::size_t first_failure = mark_.trials.size();  // so far
        std::size_t done = 0;
        in_parallel(mark_.trials.size(), jobs, [&](std::size_t index) {
            std::unique_lock lock(mutex);
            if (is_skipped(index)) return;
            Trial trial = mark_.trials[index];
            const fs::path recording = index < first_failure ? recording_of(index) : fs::path();
            lock.unlock();
            run_trial(trial, exam_, ready, scratch_, recording, stop_);
            constexpr std::size_t longest_reason = 8 << 10;  // bytes
            trial.reason = without_scratch(trial.reason.substr(0, longest_reason));
            trial.messages = recording.empty() || trial.passed() ? "" : without_scratch(trial.messages);
            lock.lock();
            if (!trial.passed()) first_failure = std::min(first_failure, index);
            mark_.trials[index] = std::move(trial);
            if (exam_.note_progress) exam_.note_progress(++done, mark_.trials.size());
        });
        // Some may have started before the overruns were known.
        for (std::size_t index = 0; index < mark_.trials.size(); ++index) {
            Trial& trial = mark_.trials[index];
            if (!is_skipped(index)) continue;
            trial = {trial.scenario, trial.seed, Trial::Outcome::skipped,
                     fmt::format("{} earlier episodes exceeded a limit", most_overruns)};
        }
    }

    /// Of the first failure, or else of the episode that earned least.
    void keep_pictures() {
        const auto share_earned = [&](const Trial& trial) {
            double earned = 0;
            double most = 0;
            for (const Criterion& criterion : exam_.assignment.rubric) {
                earned += points_for(criterion, {{trial.scenario, trial.seed, trial.outcome, "", trial.metrics}});
                most += criterion.covers(trial.scenario) ? criterion.points : 0;
            }
            return !trial.passed() ? -1 : most > 0 ? earned / most : 1;
        };
        const auto worst = std::ranges::min_element(mark_.trials, {}, share_earned);
        if (worst != mark_.trials.end() && !worst->pictures.empty()) {
            mark_.pictured = worst - mark_.trials.begin();
            for (const auto& [name, content] : worst->pictures) {
                write_whole_file(mark_.evidence / name, content);
                mark_.pictures.push_back(name);
            }
        }
        std::ranges::for_each(mark_.trials, [](Trial& trial) { trial.pictures.clear(); });
    }

    void keep_evidence(const ReadySubmission& ready, const Trial& failure) {
        mark_.controller = controller_folder_name / ready.controller;
        copy_over(sources_, mark_.evidence / controller_folder_name);
        const fs::path recording = recording_of(&failure - mark_.trials.data());
        mark_.has_recording = exists(recording);
        if (mark_.has_recording) rename(recording, mark_.evidence / recording_name);
    }

    const Exam& exam_;
    const std::stop_token& stop_;
    const fs::path& scratch_;
    std::set<std::uint64_t> starters_ = exam_.toolchain.starters;
    fs::path sources_;
    EntryPoint entry_;
    Paths doubtful_sources_;
    Mark mark_;
};

}  // namespace

std::optional<Mark> mark_submission(const Exam& exam, const Submission& submission, const std::optional<Mark>& earlier,
                                    std::size_t jobs, const fs::path& scratch, const std::stop_token& stop) {
    return Grader(exam, submission, scratch, stop).mark(earlier, jobs);
}

}  // namespace simrob::host
