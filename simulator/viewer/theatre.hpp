// A show as it is being watched: its moment, its past, and the camera on it. It needs no graphics.
#pragma once

#include "viewer/cameras/camera_rig.hpp"
#include "viewer/cameras/director.hpp"
#include "viewer/editing/tool.hpp"
#include "viewer/journal.hpp"
#include "viewer/playback.hpp"
#include "viewer/signals.hpp"

namespace simrob::viewer {

class Theatre {
public:
    using Deadline = std::function<bool()>;

    Theatre(Show& show, const Framing& framing);
    Theatre(const Theatre&) = delete;
    Theatre& operator=(const Theatre&) = delete;

    /// Call after anything that may have changed the show's edition.
    void catch_up();
    /// Call after a change that is no new edition.
    void look_again();
    /// Moves the run on by `elapsed` real seconds, as Playback::play does.
    void play(double elapsed, const Deadline& out_of_time);
    /// Returns whether it is still on its way.
    bool move_camera(double elapsed);

    // These do nothing but in a replay.
    void seek(double time);
    /// `direction` is 1 or -1. Returns the one that it went to.
    std::optional<Bookmark> go_to_bookmark(int direction);
    /// Reads on in the tape, for its trails and bookmarks.
    void survey(const Deadline& out_of_time);
    bool is_surveying() const { return is_surveying_; }

    void choose_robot(std::size_t robot);
    void set_camera(CameraMode mode);

    Show& show() const { return show_; }
    const Edition& edition() const { return edition_; }
    const std::vector<const RobotModel*>& robots() const { return robots_; }
    std::size_t chosen_robot() const { return chosen_robot_; }
    const Moment& moment() const { return moment_; }
    Site site() const { return {{show_.world(), robots_, moment_.snapshot}, scenery_, chosen_robot_}; }
    const Journal& journal() const { return journal_; }
    /// The chosen robot's, and the edits.
    std::vector<Bookmark> bookmarks() const;
    /// What the intelligent camera is showing, or "".
    std::string caption() const { return camera_.mode() == CameraMode::intelligent ? director_.caption() : ""; }

    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    CameraRig& camera() { return camera_; }
    const CameraRig& camera() const { return camera_; }
    Plots& plots() { return plots_; }
    const Plots& plots() const { return plots_; }

private:
    void begin_run();
    void observe(const Snapshot& tick);
    std::optional<Subject> subject() const;

    Show& show_;
    Edition edition_;
    std::vector<const RobotModel*> robots_;
    std::size_t chosen_robot_ = 0;
    Playback playback_;
    Moment moment_;
    Journal journal_;
    bool is_surveying_ = false;
    Plots plots_;
    Scenery scenery_;
    CameraRig camera_;
    Director director_;
};

}  // namespace simrob::viewer
