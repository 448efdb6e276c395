#include "apps/cli/window/session_workbench.hpp"

#include <fmt/format.h>

#include "apps/cli/lab_folder.hpp"
#include "apps/cli/window/jobs.hpp"
#include "apps/cli/window/recent_files.hpp"
#include "apps/cli/window/start_catalogue.hpp"
#include "io/files/text.hpp"
#include "runtime/control/worker_process.hpp"
#include "tools/run/session.hpp"

namespace simrob::host {
namespace {

class SessionWorkbench final : public Workbench {
public:
    explicit SessionWorkbench(Session& session) : session_(session), lab_(lab_of(spec().scenario)) {
        if (!lab_) return;
        DiskFiles disk;
        const std::filesystem::path file = lab_->file.parent_path() / "README.md";
        handout_ = disk.exists(file) ? decode_text(disk.read(file, {})) : "# " + lab_->title;
    }

    void restart_and_record() override {
        session_.restart_and_record();
        note_recent_file(session_.recording_file());
    }

    void restart_with(std::uint64_t seed) override {
        ScenarioDraft draft = session_.draft();
        draft.seed = seed;
        session_.restart(std::move(draft));
    }

    void try_seeds(std::size_t count) override {
        start_job(fmt::format("Seeds 1 to {}", count), seeds_job(spec(), session_.draft(), count));
    }

    void mark(std::size_t robot, const std::string& assignment) override {
        const std::filesystem::path controller = absolute(controller_source(robot));
        const bool is_as_set = session_.draft().history.edits().empty() && robot == 0;
        const bool is_own = assignment.empty() && lab_;
        const std::filesystem::path file =
            is_own ? lab_->file : std::filesystem::path(bundled_assignment(assignment).text);
        const std::string name = file.parent_path().filename().string();
        const bool is_bundled = file == bundled_assignment(name).text;
        const bool has_params = !session_.episode().scenario().robots[robot].controller.params.children.empty();
        start_job(fmt::format("Practice mark for {} in {}", controller.filename().string(),
                              is_own ? lab_->title : assignment),
                  marking_job({.assignment = file,
                               .controller = controller,
                               .scenario_at_hand = is_as_set ? spec().scenario : "",
                               .out = is_bundled ? "marks_" + name : "",
                               .ignores_params = has_params}));
    }

    std::optional<JobReport> job() const override {
        if (!job_) return std::nullopt;
        JobReport report = job_->report();
        report.is_outdated = version() != job_version_;
        return report;
    }
    void stop_job() override {
        if (job_) job_->stop();
    }

    const std::vector<StartItem>& bundled_assignments() override {
        if (assignments_.empty()) assignments_ = start_items("assignment");
        return assignments_;
    }

    const std::optional<std::string>& handout() const override { return handout_; }

    std::filesystem::path controller_source(std::size_t robot) const override {
        const std::filesystem::path& file = session_.episode().scenario().robots[robot].controller.file;
        return is_python_file(file) ? file.lexically_normal() : "";
    }

    void watch_files() override { session_.watch_files(); }

private:
    const RunSpec& spec() const { return session_.spec(); }
    /// It changes when a file is saved, and with each edit.
    std::pair<std::size_t, std::size_t> version() const {
        return {session_.load_count, session_.draft().history.revision()};
    }

    void start_job(const std::string& title, BackgroundJob::Work work) {
        job_.emplace(title, std::move(work));
        job_version_ = version();
    }

    Session& session_;
    std::optional<Assignment> lab_;
    std::optional<std::string> handout_;
    std::vector<StartItem> assignments_;
    std::optional<BackgroundJob> job_;
    std::pair<std::size_t, std::size_t> job_version_;
};

}  // namespace

std::unique_ptr<Workbench> make_workbench(Session& session) {
    return std::make_unique<SessionWorkbench>(session);
}

}  // namespace simrob::host
