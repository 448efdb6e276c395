// A source as it is being watched: its moment, its past, and the camera on it. It needs no graphics.
#pragma once

#include "apps/viewer/editing/tool.hpp"
#include "apps/viewer/participant.hpp"
#include "apps/viewer/playback.hpp"
#include "apps/viewer/run_history.hpp"
#include "apps/viewer/signals.hpp"
#include "tools/cameras/camera_rig.hpp"
#include "tools/cameras/intelligent_camera.hpp"

namespace simrob::host::viewer {

class ViewModel {
public:
    using Deadline = std::function<bool()>;

    ViewModel(PlaybackSource& source, const Framing& framing);
    ViewModel(const ViewModel&) = delete;
    ViewModel& operator=(const ViewModel&) = delete;

    /// Call after anything that may have changed the source's edition.
    void catch_up();
    /// Call after a change that is no new edition.
    void look_again();
    /// Moves the run on by `elapsed` real seconds, as Playback::play does.
    void play(double elapsed, const Deadline& out_of_time);
    /// Returns whether it is still on its way.
    bool move_camera(double elapsed);

    /// The times that `seek` can reach: all of a recording, or what has been kept of a run. None in a live one.
    std::optional<std::pair<double, double>> seekable_span() const;
    // These do nothing without that.
    void seek(double time);
    /// `direction` is 1 or -1. Returns the one that it went to.
    std::optional<Bookmark> go_to_bookmark(int direction);
    /// Reads on in a recording, for its trails and bookmarks.
    void survey(const Deadline& out_of_time);
    bool is_surveying() const { return is_surveying_; }

    void choose_robot(std::size_t robot);
    void set_camera(CameraMode mode);

    PlaybackSource& source() const { return source_; }
    const Revisions& revisions() const { return revisions_; }
    const std::vector<const RobotModel*>& robots() const { return robots_; }
    std::size_t chosen_robot() const { return chosen_robot_; }
    const Moment& moment() const { return moment_; }
    ToolContext site() const { return {{source_.world(), robots_, moment_.snapshot}, queries_, chosen_robot_}; }
    const RunHistory& history() const { return history_; }
    /// The chosen robot's, and the edits.
    std::vector<Bookmark> bookmarks() const;
    /// What the intelligent camera is showing, or "".
    std::string caption() const {
        return camera_.mode() == CameraMode::intelligent ? intelligent_camera_.caption() : "";
    }

    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    CameraRig& camera() { return camera_; }
    const CameraRig& camera() const { return camera_; }
    Plots& plots() { return plots_; }
    const Plots& plots() const { return plots_; }

private:
    void begin_run();
    void observe(const Snapshot& tick);
    /// The user's avatar, or else the chosen robot.
    std::optional<Subject> subject(CameraMode mode) const;

    PlaybackSource& source_;
    Revisions revisions_;
    std::vector<const RobotModel*> robots_;
    Participant::Grant grant_;  ///< empty unless the run is shared
    std::size_t chosen_robot_ = 0;
    Playback playback_;
    Moment moment_;
    double avatar_yaw_ = 0;  ///< at the start
    RunHistory history_;
    double history_until_ = 0;  ///< a tick that is played again is not added again
    bool is_surveying_ = false;
    Plots plots_;
    SceneQueries queries_;
    CameraRig camera_;
    IntelligentCamera intelligent_camera_;
};

}  // namespace simrob::host::viewer
