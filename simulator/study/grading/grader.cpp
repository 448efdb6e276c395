#include "study/grading/grader.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <mutex>

#include "study/grading/unpacking.hpp"
#include "study/parallel.hpp"
#include "study/scratch_folder.hpp"
#include "study/supervision.hpp"

namespace simrob {
namespace {

namespace fs = std::filesystem;

/// After this many, the other episodes are skipped, so that a slow controller cannot hold up the class.
constexpr std::ptrdiff_t most_overruns = 2;

/// Marks one submission.
class Examiner {
public:
    Examiner(const Exam& exam, const fs::path& class_scratch, const std::stop_token& stop)
        : exam_(exam), stop_(stop), scratch_(class_scratch) {}

    /// `evidence` is a folder that does not exist yet.
    Mark mark(const Submission& submission, std::size_t jobs, const fs::path& evidence) {
        mark_.submission = submission;
        try {
            sources_ = unpack(submission.path, scratch_.path(), limits().submission_size);
            const BuiltController built = build_controller(sources_, scratch_.path(), exam_.toolkit, limits(), stop_);
            mark_.status = Mark::Status::ran;
            mark_.build_warnings = without_scratch(built.warnings);
            keep_controller(built.file, evidence);
            run_trials(built.file, jobs);
            keep_first_failure();
        } catch (const BuildFailure& failure) {
            mark_.status = Mark::Status::build_failed;
            mark_.problem = without_scratch(failure.what());
        } catch (const Unusable& problem) {
            mark_.problem = without_scratch(problem.what());
        } catch (const fs::filesystem_error& error) {
            if (error.code() == std::errc::no_space_on_device) {
                throw SystemError("there is no room for scratch files; free some space or set TMPDIR");
            }
            mark_ = {submission, Mark::Status::rejected,
                     fmt::format("its file '{}' cannot be used: {}; check its name and permissions",
                                 error.path1().filename().string(), error.code().message())};
        }
        for (const Criterion& criterion : exam_.assignment.rubric) {
            mark_.points.push_back(points_for(criterion, mark_.trials));
        }
        return std::move(mark_);
    }

private:
    const GradingLimits& limits() const { return exam_.assignment.limits; }
    fs::path recording_of(std::size_t trial) const { return scratch_.path() / fmt::format("{}.db", trial); }

    /// Leaves the student's own file names.
    std::string without_scratch(std::string text) const {
        if (!sources_.empty()) boost::erase_all(text, sources_.string() + "/");
        return boost::erase_all_copy(text, scratch_.path().string() + "/");
    }

    /// Before it has run, since it might change its own files. A script needs those beside it.
    void keep_controller(const fs::path& file, const fs::path& evidence) {
        const bool is_script = file.extension() == ".py";
        mark_.evidence = evidence;
        mark_.controller = controller_folder_name / (is_script ? file.lexically_relative(sources_) : file.filename());
        create_directories(evidence / controller_folder_name);
        copy(is_script ? sources_ : file, evidence / controller_folder_name, fs::copy_options::recursive);
    }

    bool is_skipped(std::size_t index) const {
        const auto earlier = std::span(mark_.trials).first(index);
        return std::ranges::count(earlier, Trial::Outcome::overran, &Trial::outcome) >= most_overruns;
    }

    void run_trials(const fs::path& controller, std::size_t jobs) {
        for (std::size_t scenario = 0; scenario < exam_.assignment.scenarios.size(); ++scenario) {
            for (const std::uint64_t seed : exam_.seeds) {
                mark_.trials.push_back({scenario, seed});
            }
        }
        std::mutex mutex;
        std::size_t first_failure = mark_.trials.size();  // so far
        in_parallel(mark_.trials.size(), jobs, [&](std::size_t index) {
            std::unique_lock lock(mutex);
            if (is_skipped(index)) return;
            Trial trial = mark_.trials[index];
            const fs::path recording = index < first_failure ? recording_of(index) : fs::path();
            lock.unlock();
            run_trial(trial, trial_command(trial, controller, exam_.assignment, exam_.toolkit), limits(),
                      scratch_.path(), recording, stop_);
            constexpr std::size_t longest_reason = 8 << 10;  // bytes
            trial.reason = without_scratch(trial.reason).substr(0, longest_reason);
            trial.messages = recording.empty() || trial.passed() ? "" : without_scratch(trial.messages);
            lock.lock();
            if (!trial.passed()) first_failure = std::min(first_failure, index);
            mark_.trials[index] = std::move(trial);
        });
        // Some may have started before the overruns were known.
        for (std::size_t index = 0; index < mark_.trials.size(); ++index) {
            Trial& trial = mark_.trials[index];
            if (!is_skipped(index)) continue;
            trial = {trial.scenario, trial.seed, Trial::Outcome::skipped,
                     fmt::format("{} earlier episodes overran a limit", most_overruns)};
        }
    }

    void keep_first_failure() {
        const Trial* failure = mark_.first_failure();
        if (failure == nullptr) {
            remove_all(std::exchange(mark_.evidence, {}));
        } else if (const fs::path recording = recording_of(failure - mark_.trials.data()); exists(recording)) {
            mark_.has_recording = true;
            rename(recording, mark_.evidence / recording_name);
        }
    }

    const Exam& exam_;
    const std::stop_token& stop_;
    ScratchFolder scratch_;
    fs::path sources_;
    Mark mark_;
};

}  // namespace

std::vector<Mark> mark_class(const Exam& exam, const std::vector<Submission>& submissions, std::size_t jobs,
                             const fs::path& scratch, const std::stop_token& stop,
                             const std::function<void(const Mark&)>& on_marked) {
    std::vector<Mark> marks(submissions.size());
    std::mutex mutex;
    in_parallel(submissions.size(), jobs, [&](std::size_t index) {
        if (stop.stop_requested()) throw Stopped();
        const std::size_t jobs_each = std::max<std::size_t>(1, jobs / submissions.size());
        marks[index] =
            Examiner(exam, scratch, stop).mark(submissions[index], jobs_each, scratch / std::to_string(index));
        const std::lock_guard lock(mutex);
        on_marked(marks[index]);
    });
    return marks;
}

}  // namespace simrob
