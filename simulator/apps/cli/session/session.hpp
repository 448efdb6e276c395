// All that one `simrob run` does: its scenario, the run of it that is at hand, and the runs that take its place.
#pragma once

#include "apps/cli/live_run.hpp"
#include "apps/cli/session/file_watch.hpp"
#include "apps/cli/session/output_tap.hpp"
#include "apps/viewer/edit_target.hpp"
#include "io/editing/draft.hpp"

namespace simrob::host {

class Session final : public PlaybackSource {
public:
    /// Both must outlive it. With --watch, a file that is at fault is waited for.
    Session(const RunOptions& options, const Console& console);
    ~Session() override;

    /// Nothing else but `renew` and `interrupted` may be called until it is.
    bool is_loaded() const { return run_ != nullptr; }
    /// Call last. Gives the status of the last run.
    ExitStatus close();

    std::string title() const override;
    const World& world() const override { return episode().scenario().world; }
    std::vector<const RobotModel*> robots() const override { return models_of(episode()); }
    Revisions revisions() const override { return revisions_; }
    Snapshot snapshot() const override { return preview_ ? preview_->snapshot() : run_->simulation().snapshot(); }
    void advance() override { run_->advance(); }
    std::optional<Ending> ending() const override { return preview_ ? std::nullopt : run_->ending(); }
    bool interrupted() const override;
    std::optional<std::string> printed() const override;
    EditTarget* edit_target() override { return edit_target_.get(); }
    void renew() override;
    std::string renewal_error() const override { return renewal_error_; }

    // For its edit target. What takes a draft adopts it, or else throws and changes nothing.
    const ScenarioDraft& draft() const { return *draft_; }
    EditHistory& history() { return draft_->history; }
    AssetCache& assets() const { return workspace_->assets; }
    const Episode& episode() const { return preview_ ? *preview_ : run_->simulation().episode(); }
    Simulation& simulation() const { return run_->simulation(); }
    bool is_previewing() const { return preview_ != nullptr; }
    const std::string& recording_file() const { return recording_file_; }

    void restart(ScenarioDraft draft);
    /// Ends the run, and stands the draft's robots where its robots are.
    void preview(ScenarioDraft draft);
    /// The run goes on among the draft's objects. `what` is for the recording.
    void replace_objects(ScenarioDraft draft, const std::string& what);
    /// The run goes on with a robot at another place.
    void carry(ScenarioDraft draft, const std::string& robot, const Pose& pose, const std::string& what);

    bool keeps_demonstrations = false;

private:
    void load();
    void try_to_load();
    void start(ScenarioDraft draft, Workspace& workspace, const RunOptions& outputs);
    RunOptions fresh_outputs() const;
    Episode& episode_to_edit() { return preview_ ? *preview_ : run_->simulation().episode(); }
    void adopt_edit(ScenarioDraft draft, const std::string& what);

    const RunOptions& options_;
    const Console& console_;
    Hosting hosting_;
    std::optional<OutputTap> tap_;
    std::unique_ptr<Workspace> workspace_;
    std::optional<ScenarioDraft> draft_;
    std::unique_ptr<LiveRun> run_;
    std::unique_ptr<Episode> preview_;
    std::unique_ptr<EditTarget> edit_target_;
    std::string recording_file_;
    bool is_demonstration_ = false;
    Revisions revisions_;

    FileWatch watch_;
    FileStamps scene_stamps_;  ///< of the run's files, but for its controllers
    std::string renewal_error_;
};

}  // namespace simrob::host
