#include "viewer/presenter.hpp"

#include <algorithm>
#include <numeric>

#include "viewer/overlays.hpp"

namespace simrob::viewer {

Presenter::Presenter(Show& show)
    : title_(show.title()),
      robots_(show.robots()),
      playback_(show),
      moment_(playback_.moment()),
      scenery_(show.world()),
      camera_(scenery_, subject()) {}

void Presenter::take_settings_from(const Presenter& earlier) {
    if (earlier.chosen_robot_ < robots_.size()) chosen_robot_ = earlier.chosen_robot_;
    beams_ = earlier.beams_;
    panel_visible_ = earlier.panel_visible_;
    playback_.take_speed_from(earlier.playback_);
    camera_.take_settings_from(earlier.camera_);
    if (const std::optional<Subject> followed = subject()) camera_.update(*followed, infinity);
}

void Presenter::obey(Action action) {
    switch (action) {
        case Action::quit:
            quit_ = true;
            break;
        case Action::toggle_pause:
            playback_.toggle_pause();
            break;
        case Action::step:
            playback_.step();
            break;
        case Action::slower:
            playback_.slower();
            break;
        case Action::faster:
            playback_.faster();
            break;
        case Action::follow:
            if (!robots_.empty()) camera_.follow();
            break;
        case Action::orbit:
            camera_.orbit();
            break;
        case Action::next_robot:
            if (robots_.empty()) break;
            chosen_robot_ = (chosen_robot_ + 1) % robots_.size();
            camera_.follow();
            break;
        case Action::toggle_beams:
            beams_ = !beams_;
            break;
        case Action::toggle_panel:
            panel_visible_ = !panel_visible_;
            break;
    }
}

void Presenter::obey(const Input& input) {
    for (const Action action : input.actions) {
        obey(action);
    }
    if (const Vec2 drag(input.turn.data()); !drag.isZero()) camera_.turn(drag);
    if (const Vec2 drag(input.pan.data()); !drag.isZero()) camera_.pan(drag);
    if (input.wheel != 0) camera_.zoom(input.wheel);
}

void Presenter::update(double elapsed, const std::function<bool()>& out_of_time) {
    playback_.play(elapsed, out_of_time);
    moment_ = playback_.moment();
    const std::optional<Subject> followed = subject();
    camera_moving_ = followed && camera_.update(*followed, elapsed);
}

Sketch Presenter::sketch(int picture_height) const {
    Sketch sketch(view(), picture_height);
    for (const std::size_t i : robots_with_overlays()) {
        const RobotSnapshot& robot = snapshot().robots[i];
        if (beams_) sketch_beams(sketch, *robots_[i], robot);
        sketch_drawings(sketch, robot.report, moment_.reported_from[i]);
    }
    return sketch;
}

PanelContent Presenter::panel() const {
    PanelContent content{.visible = panel_visible_,
                         .title = title_,
                         .time = playback_.time(),
                         .is_live = playback_.is_live(),
                         .paused = playback_.paused(),
                         .speed = playback_.speed(),
                         .following = camera_.mode() == CameraRig::Mode::follow,
                         .beams = beams_,
                         .ending = playback_.ending(),
                         .robot_count = robots_.size(),
                         .robot_index = chosen_robot_};
    if (!robots_.empty()) {
        content.robot_name = robots_[chosen_robot_]->name;
        content.model = robots_[chosen_robot_];
        content.robot = &snapshot().robots[chosen_robot_];
    }
    return content;
}

std::optional<Subject> Presenter::subject() const {
    if (robots_.empty()) return std::nullopt;
    return Subject{snapshot().robots[chosen_robot_].links.front(), robots_[chosen_robot_]->extent};
}

/// The chosen robot and the few nearest to the middle of the view. A crowd's beams would hide the crowd.
std::vector<std::size_t> Presenter::robots_with_overlays() const {
    constexpr std::size_t most = 4;
    std::vector<std::size_t> indices(robots_.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::sort(indices, {}, [&](std::size_t i) {
        return i == chosen_robot_ ? -1 : (snapshot().robots[i].links.front().position - view().target).norm();
    });
    indices.resize(std::min(indices.size(), most));
    return indices;
}

}  // namespace simrob::viewer
