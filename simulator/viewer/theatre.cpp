#include "viewer/theatre.hpp"

#include <algorithm>
#include <utility>

#include "model/schedule.hpp"

namespace simrob::viewer {

Theatre::Theatre(Show& show, const Framing& framing)
    : show_(show),
      edition_(show.edition()),
      robots_(show.robots()),
      playback_(show, [this](const Snapshot& tick) { observe(tick); }),
      moment_(playback_.moment()),
      is_surveying_(show.tape() != nullptr),
      scenery_(show.world()),
      camera_(scenery_, subject()) {
    playback_.set_speed(framing.speed);
    begin_run();
    const CameraMode mode =
        framing.camera.value_or(show.world().camera_events.empty() ? CameraMode::follow : CameraMode::intelligent);
    set_camera(mode);
    if (mode == CameraMode::orbit || mode == CameraMode::intelligent) camera_.stand_back();
    move_camera(infinity);
}

void Theatre::begin_run() {
    journal_ = {};
    journal_.add(moment_.snapshot);
    director_ = {};
    plots_.forget_past();
    observe(moment_.snapshot);
}

void Theatre::observe(const Snapshot& tick) {
    if (show_.tape() == nullptr) journal_.add(tick);
    if (!robots_.empty()) plots_.add(tick.time, tick.robots[chosen_robot_]);
    director_.observe({show_.world(), robots_, tick});
}

void Theatre::catch_up() {
    const Edition earlier = std::exchange(edition_, show_.edition());
    const bool is_new_run = edition_.run != earlier.run;
    if (is_new_run) {
        robots_ = show_.robots();
        if (chosen_robot_ >= robots_.size()) chosen_robot_ = 0;
        playback_.jump();
    } else if (edition_ != earlier) {
        playback_.refresh();
    }
    if (edition_ != earlier) scenery_.follow(show_.world());
    moment_ = playback_.moment();
    if (is_new_run) begin_run();
}

void Theatre::look_again() {
    playback_.refresh();
    catch_up();
}

void Theatre::play(double elapsed, const Deadline& out_of_time) {
    catch_up();
    playback_.play(elapsed, out_of_time);
    catch_up();
}

bool Theatre::move_camera(double elapsed) {
    if (camera_.mode() == CameraMode::intelligent) director_.aim(site().situation, scenery_, camera_.directed_view());
    const std::optional<Subject> followed = subject();
    return followed && camera_.update(*followed, elapsed);
}

void Theatre::seek(double time) {
    Tape* tape = show_.tape();
    if (tape == nullptr) return;
    tape->seek(time);
    const double reached = show_.snapshot().time;

    // The plots and the director need what led up to it.
    plots_.forget_past();
    director_ = {};
    tape->seek(reached - (plots_.shown().empty() ? 1 : Plots::span));
    for (Snapshot tick = show_.snapshot();; tick = show_.snapshot()) {
        observe(tick);
        if (tick.time >= reached || show_.ending()) break;
        show_.advance();
    }
    playback_.jump();
    catch_up();
}

std::vector<Bookmark> Theatre::bookmarks() const {
    std::vector<Bookmark> all = show_.tape() != nullptr ? show_.tape()->edits() : std::vector<Bookmark>();
    if (!robots_.empty()) std::ranges::copy(journal_.bookmarks(chosen_robot_), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, &Bookmark::time);
    return all;
}

std::optional<Bookmark> Theatre::go_to_bookmark(int direction) {
    if (show_.tape() == nullptr) return std::nullopt;
    survey([] { return false; });
    std::vector<Bookmark> all = bookmarks();
    if (direction < 0) std::ranges::reverse(all);
    const auto found = std::ranges::find_if(
        all, [&](const Bookmark& mark) { return direction * (mark.time - playback_.time()) > time_tolerance; });
    if (found == all.end()) return std::nullopt;
    playback_.set_paused(true);
    seek(found->time);
    return *found;
}

void Theatre::survey(const Deadline& out_of_time) {
    while (is_surveying_) {
        const Snapshot* tick = show_.tape()->survey();
        is_surveying_ = tick != nullptr;
        if (tick != nullptr) journal_.add(*tick);
        if (out_of_time()) break;
    }
}

void Theatre::choose_robot(std::size_t robot) {
    if (std::exchange(chosen_robot_, robot) == robot) return;
    plots_.forget_past();
    seek(playback_.time());
}

void Theatre::set_camera(CameraMode mode) {
    const bool needs_robot = mode != CameraMode::orbit && mode != CameraMode::intelligent;
    if (!needs_robot || !robots_.empty()) camera_.set_mode(mode);
    if (mode == CameraMode::intelligent) director_.cut_anew();
}

std::optional<Subject> Theatre::subject() const {
    if (robots_.empty()) return std::nullopt;
    const RobotModel& model = *robots_[chosen_robot_];
    return Subject{moment_.snapshot.robots[chosen_robot_].links.front(), model.extent, model.drive.wheel_count > 0};
}

}  // namespace simrob::viewer
