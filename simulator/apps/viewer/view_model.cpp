#include "apps/viewer/view_model.hpp"

#include <algorithm>
#include <utility>

#include "core/model/schedule.hpp"

namespace simrob::host::viewer {

ViewModel::ViewModel(PlaybackSource& source, const Framing& framing)
    : source_(source),
      revisions_(source.revisions()),
      robots_(source.robots()),
      grant_(source.participant() != nullptr ? source.participant()->grant() : Participant::Grant()),
      chosen_robot_(grant_.robot.value_or(0)),
      playback_(source, [this](const Snapshot& tick) { observe(tick); }),
      moment_(playback_.moment()),
      avatar_yaw_(grant_.person ? moment_.snapshot.population.people[*grant_.person].yaw : 0),
      is_surveying_(source.seekable() != nullptr),
      queries_(source.world()),
      camera_(queries_, subject(CameraMode::follow)) {
    playback_.set_speed(framing.speed);
    begin_run();
    const bool watches_crowd = source.participant() != nullptr && !source.world().population.people.empty();
    CameraMode mode = watches_crowd ? CameraMode::orbit : CameraMode::follow;
    if (!source.world().camera_events.empty()) mode = CameraMode::intelligent;
    if (grant_.robot || grant_.person) mode = CameraMode::follow;
    mode = framing.camera.value_or(mode);
    set_camera(mode);
    if (mode == CameraMode::orbit || mode == CameraMode::intelligent || !subject(mode))
        camera_.stand_back(moment_.snapshot.population.people);
    if (framing.viewpoint) camera_.place(Vec3(framing.viewpoint->eye.data()), Vec3(framing.viewpoint->target.data()));
    move_camera(infinity);
}

void ViewModel::begin_run() {
    history_ = {};
    history_.add(moment_.snapshot);
    history_until_ = moment_.snapshot.time;
    intelligent_camera_ = {};
    plots_.forget_past();
    observe(moment_.snapshot);
}

void ViewModel::observe(const Snapshot& tick) {
    if (source_.seekable() == nullptr && tick.time >= history_until_) {
        history_.add(tick);
        history_until_ = tick.time;
    }
    if (!robots_.empty()) plots_.add(tick.time, tick.robots[chosen_robot_]);
    intelligent_camera_.observe({source_.world(), robots_, tick});
}

void ViewModel::catch_up() {
    const Revisions earlier = std::exchange(revisions_, source_.revisions());
    const bool is_new_run = revisions_.run != earlier.run;
    if (is_new_run) {
        robots_ = source_.robots();
        if (chosen_robot_ >= robots_.size()) chosen_robot_ = 0;
        playback_.jump();
    } else if (revisions_ != earlier) {
        playback_.refresh();
    }
    if (revisions_ != earlier) queries_.follow(source_.world());
    moment_ = playback_.moment();
    if (is_new_run) begin_run();
}

void ViewModel::look_again() {
    playback_.refresh();
    catch_up();
}

void ViewModel::play(double elapsed, const Deadline& out_of_time) {
    catch_up();
    playback_.play(elapsed, out_of_time);
    catch_up();
}

bool ViewModel::move_camera(double elapsed) {
    if (camera_.mode() == CameraMode::intelligent)
        intelligent_camera_.aim(site().situation, queries_, camera_.directed_view());
    const std::optional<Subject> followed = subject(camera_.mode());
    return followed && camera_.update(*followed, elapsed);
}

std::optional<std::pair<double, double>> ViewModel::seekable_span() const {
    if (const Seekable* seekable = source_.seekable()) return std::pair(0.0, seekable->duration());
    if (source_.is_live()) return std::nullopt;
    const KeptTicks& kept = playback_.kept();
    return std::pair(kept[0].time, kept[kept.size() - 1].time);
}

void ViewModel::seek(double time) {
    if (!seekable_span()) return;
    // The plots and the intelligent camera need what led up to it.
    const double lead = plots_.shown().empty() ? 1 : Plots::span;
    plots_.forget_past();
    intelligent_camera_ = {};
    if (Seekable* seekable = source_.seekable()) {
        seekable->seek(time);
        const double reached = source_.snapshot().time;
        seekable->seek(reached - lead);
        for (Snapshot tick = source_.snapshot();; tick = source_.snapshot()) {
            observe(tick);
            if (tick.time >= reached || source_.ending()) break;
            source_.advance();
        }
        playback_.jump();
    } else {
        playback_.rewind(time);
        const KeptTicks& kept = playback_.kept();
        const std::size_t last = kept.index_at(playback_.time());
        for (std::size_t i = kept.index_at(playback_.time() - lead); i <= last; ++i) {
            observe(kept[i]);
        }
    }
    catch_up();
}

std::vector<Bookmark> ViewModel::bookmarks() const {
    std::vector<Bookmark> all = source_.seekable() != nullptr ? source_.seekable()->edits() : std::vector<Bookmark>();
    if (!robots_.empty()) std::ranges::copy(history_.bookmarks(chosen_robot_), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, &Bookmark::time);
    return all;
}

std::optional<Bookmark> ViewModel::go_to_bookmark(int direction) {
    if (!seekable_span()) return std::nullopt;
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

void ViewModel::survey(const Deadline& out_of_time) {
    while (is_surveying_) {
        const Snapshot* tick = source_.seekable()->survey();
        is_surveying_ = tick != nullptr;
        if (tick != nullptr) history_.add(*tick);
        if (out_of_time()) break;
    }
}

void ViewModel::choose_robot(std::size_t robot) {
    if (std::exchange(chosen_robot_, robot) == robot) return;
    plots_.forget_past();
    seek(playback_.time());
}

void ViewModel::set_camera(CameraMode mode) {
    const bool needs_subject = mode != CameraMode::orbit && mode != CameraMode::intelligent;
    if (!needs_subject || subject(mode)) camera_.set_mode(mode);
    if (mode == CameraMode::intelligent) intelligent_camera_.cut_anew();
}

std::optional<Subject> ViewModel::subject(CameraMode mode) const {
    if (grant_.person) {
        const Person& person = source_.world().population.people[*grant_.person];
        const PersonState& now = moment_.snapshot.population.people[*grant_.person];
        if (!now.position.allFinite() || !std::isfinite(now.yaw + avatar_yaw_)) return std::nullopt;
        // The keys walk by the picture's directions, so a camera that turned with the avatar would lead it in circles.
        return Subject{{now.position, rotation_from(mode == CameraMode::on_board ? now.yaw : avatar_yaw_)},
                       {Vec3(-person.radius, -person.radius, 0), Vec3(person.radius, person.radius, person.height)}};
    }
    if (robots_.empty()) return std::nullopt;
    const RobotModel& model = *robots_[chosen_robot_];
    return Subject{moment_.snapshot.robots[chosen_robot_].links.front(), model.extent, model.drive.wheel_count > 0};
}

}  // namespace simrob::host::viewer
