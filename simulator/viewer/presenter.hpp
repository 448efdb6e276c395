// What the user sees of a run and can change about that: pace, camera, robot and overlays. It needs no graphics.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "viewer/camera_rig.hpp"
#include "viewer/panel.hpp"
#include "viewer/playback.hpp"
#include "viewer/scenery.hpp"
#include "viewer/sketch.hpp"
#include "viewer/window.hpp"

namespace simrob::viewer {

class Presenter {
public:
    explicit Presenter(Show& show);
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;

    /// Keeps the pace, the camera and the overlays that the user chose for an earlier run.
    void take_settings_from(const Presenter& earlier);

    void obey(Action action);
    void obey(const Input& input);

    /// Moves the run and the camera on by `elapsed` real seconds, as Playback::play does.
    void update(double elapsed, const std::function<bool()>& out_of_time);

    bool quit() const { return quit_; }
    bool playing() const { return !playback_.paused() && !playback_.ending(); }
    /// Without input, the next frame would be the same as the last.
    bool still() const { return !playing() && !camera_moving_; }

    const Snapshot& snapshot() const { return moment_.snapshot; }
    const View& view() const { return camera_.view(); }
    Sketch sketch(int picture_height) const;
    /// Valid until the next update.
    PanelContent panel() const;

private:
    std::optional<Subject> subject() const;
    std::vector<std::size_t> robots_with_overlays() const;

    std::string title_;
    std::vector<const RobotModel*> robots_;
    Playback playback_;
    Moment moment_;
    std::size_t chosen_robot_ = 0;
    Scenery scenery_;
    CameraRig camera_;
    bool camera_moving_ = false;
    bool beams_ = true;
    bool panel_visible_ = true;
    bool quit_ = false;
};

}  // namespace simrob::viewer
