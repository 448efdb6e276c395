// All that one `simrob run` does: its scenario, the run of it that is at hand, and the runs that take its place.
#pragma once

#include "core/episode/episode.hpp"
#include "io/editing/draft.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/run/file_watch.hpp"
#include "tools/run/live_run.hpp"
#include "tools/run/output_tap.hpp"

namespace simrob::host {

class Session {
public:
    /// If it `watches` its files, one that is at fault is waited for.
    Session(RunRequest request, bool watches, bool keeps_printed);

    /// Nothing else but `renew` may be called until it is.
    bool is_loaded() const { return run_ != nullptr; }
    /// False while one does not load. The run then stands at its start, and has ended with that error.
    bool has_controllers() const { return !load_failure_; }
    /// As it was asked for.
    const RunSpec& spec() const { return request_.spec; }
    /// Call often: it starts again if its files are watched and have changed.
    void renew();
    void watch_files() { watches_ = true; }
    /// Why the last attempt at that failed, or "".
    const std::string& renewal_error() const { return renewal_error_; }
    /// The newest warning since the last call, or "".
    std::string take_news() { return std::exchange(news_, {}); }
    /// One control tick.
    void advance() { run_->advance(); }
    /// Call last. Gives the outcome of the last run, which is `running` if that had not ended.
    Outcome close();

    Snapshot snapshot() const;
    std::optional<RunSummary> ending() const;
    /// The last lines that controllers have printed, if they are kept.
    std::optional<std::string> printed() const { return tap_ ? std::optional(tap_->text()) : std::nullopt; }

    // Each counts changes: of the files, of the run, and of its objects or poses by hand.
    std::size_t file_revision = 0;
    std::size_t run_revision = 0;
    std::size_t object_revision = 0;
    std::size_t load_count = 0;  ///< unlike `file_revision`, it also counts changes of a controller

    // For editing. What takes a draft adopts it, or else throws and changes nothing.
    const ScenarioDraft& draft() const { return *draft_; }
    EditHistory& history() { return draft_->history; }
    AssetCache& assets() const { return inputs_->workspace.assets; }
    const Episode& episode() const { return preview_ ? *preview_ : run_->simulation.episode(); }
    Simulation& simulation() const { return run_->simulation; }
    bool is_previewing() const { return preview_ != nullptr; }
    const std::string& recording_file() const { return recording_file_; }

    void restart(ScenarioDraft draft);
    /// To recording_1.db, or the first such name that is free.
    void restart_and_record();
    /// Ends the run, and stands the draft's robots where its robots are.
    void preview(ScenarioDraft draft);
    /// Ends the run, and shows the draft's world as it starts.
    void preview_start(ScenarioDraft draft);
    /// The run goes on among the draft's objects. `what` is for the recording.
    void replace_objects(ScenarioDraft draft, const std::string& what);
    /// The run goes on with a robot at another place.
    void carry(ScenarioDraft draft, const std::string& robot, const Pose& pose, const std::string& what);
    /// The scenario has been written to a file. That is no reason to start again, even if the file is watched.
    void note_saved(const std::filesystem::path& file, std::string text);

    bool keeps_demonstrations = false;

private:
    struct Inputs {
        TrackedFiles files;
        Workspace workspace{files};
    };

    void load();
    void try_to_load();
    std::unique_ptr<LiveRun> simulate(const ScenarioDraft& draft, Inputs& inputs, const RunFiles& files,
                                      bool with_controllers);
    void start(ScenarioDraft draft, Inputs& inputs, const RunFiles& files);
    RunFiles fresh_outputs() const;
    Episode& episode_to_edit() { return preview_ ? *preview_ : run_->simulation.episode(); }
    void adopt_preview(ScenarioDraft draft);
    void adopt_edit(ScenarioDraft draft, const std::string& what);

    RunRequest request_;
    bool watches_;
    std::optional<OutputTap> tap_;
    std::unique_ptr<Inputs> inputs_;
    std::optional<ScenarioDraft> draft_;
    std::unique_ptr<LiveRun> run_;
    std::optional<RunSummary> load_failure_;
    std::unique_ptr<Episode> preview_;
    std::string recording_file_;
    bool is_demonstration_ = false;

    FileWatch watch_;
    FileStamps scene_stamps_;  ///< of the run's files, but for its controllers
    std::string renewal_error_;
    std::string news_;
};

}  // namespace simrob::host
