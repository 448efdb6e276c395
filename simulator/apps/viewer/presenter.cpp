#include "apps/viewer/presenter.hpp"

#include <fmt/format.h>

#include <utility>

#include "apps/viewer/editing/plan_view.hpp"

namespace simrob::host::viewer {

Presenter::Presenter(PlaybackSource& source, const Framing& framing)
    : view_model(source, framing), is_visit(framing.is_visit), run_seen_(source.revisions().run) {
    shows_panels = framing.shows_panels;
    if (EditTarget* target = source.edit_target()) editor.emplace(*target, notice, view_model.site());
    if (Workbench* workbench = source.workbench(); workbench != nullptr && editor)
        bench.emplace(*workbench, *editor, notice);
    if (Participant* participant = source.participant()) {
        seat.emplace(*participant);
        driver.has_the_wheel = seat->grant.robot.has_value();
        shows_beams = shows_trails = driver.has_the_wheel || source.world().population.people.empty();
    }
    if (!has_tab(tab) || (seat && seat->grant.directs)) tab = Tab::people;
    if (framing.starts_with_handout && bench) bench->obey(Action::show_handout, std::nullopt);
    if (framing.starts_in_editor) {
        view_model.playback().set_paused(true);
        open_tab(Tab::world);
        show_plan_view(view_model.camera(), view_model.site());
    }
}

bool Presenter::allows(Action action) const {
    if (seat) return seat->allows(action);
    return !view_model.source().is_live() || (action != Action::start_screen && action != Action::film);
}

void Presenter::obey(Action action) {
    if (std::exchange(has_open_menu, false) && action == Action::cancel) return;
    if (!allows(action)) return;
    if (saver.question() != Saver::Question::none) {
        answer(action);
    } else if (action == Action::quit || action == Action::start_screen) {
        leave({.to_start_screen = action == Action::start_screen});
    } else if (action == Action::cancel) {
        cancel();
    } else if (action == Action::toggle_driving) {
        take_wheel(!driver.has_the_wheel);
    } else if (!obey_playback(action) && !obey_view(action) && !obey_bench(action) && editor) {
        obey_editing(action, *editor);
    }
    view_model.catch_up();
}

void Presenter::answer(Action action) {
    if (action == Action::cancel) saver.cancel();
    // A second press of Enter, as from a key that bounces, must not overwrite a file.
    if (action == Action::confirm && saver.question() != Saver::Question::overwrite) agree();
}

void Presenter::agree() {
    const std::string saved = editor ? saver.agree(editor->target()) : "";
    if (!saved.empty()) notice.post("Saved " + saved);
}

void Presenter::leave(Departure to) {
    if (bench) bench->close_card();
    departure = to;
    saver.quit(view_model.source().edit_target());
}

bool Presenter::obey_bench(Action action) {
    const auto robot = view_model.robots().empty() ? std::nullopt : std::optional(view_model.chosen_robot());
    if (!bench || !bench->obey(action, robot)) return false;
    if (action == Action::record) view_model.playback().set_paused(false);
    return true;
}

void Presenter::close_results() {
    if (bench && (bench->card == BenchControls::Card::job || bench->card == BenchControls::Card::feedback))
        bench->close_card();
}

void Presenter::watch(const JobReport::Run& run) {
    if (run.elsewhere) {
        wants_visit = run.elsewhere;
        return;
    }
    if (!bench || !editor || !editor->attempt([&] { bench->workbench.restart_with(run.seed); })) return;
    bench->close_card();
    view_model.playback().set_paused(false);
    view_model.catch_up();
}

void Presenter::cancel() {
    if (std::exchange(shows_help, false) || (bench && bench->close_card())) return;
    if (editor && std::exchange(editor->file_chooser, std::nullopt)) return;
    if (Tool* open = tool(); open != nullptr && open->cancel()) return;
    if (view_model.playback().ending() && shows_banner()) {
        run_without_banner_ = view_model.revisions().run;
        return;
    }
    notice.post(seat ? "Press Q to leave the shared run" : "Press Q to quit");  // one Esc too many must not do that
}

bool Presenter::obey_playback(Action action) {
    Playback& playback = view_model.playback();
    const bool moves_time = action == Action::toggle_pause || action == Action::step || action == Action::tick_forward;
    if (moves_time && editor && editor->target().is_previewing()) {
        restart(EditTarget::Seed::same);
        return true;
    }
    switch (action) {
        case Action::toggle_pause:
            playback.toggle_pause();
            return true;
        case Action::tick_forward:
        case Action::step:
            if (action == Action::step || !driver.has_the_wheel) playback.step();
            return true;
        case Action::tick_back:
            if (view_model.seekable_span()) playback.set_paused(true);
            view_model.seek(playback.time() - 1e-6);
            return true;
        case Action::slower:
            playback.slower();
            return true;
        case Action::faster:
            playback.faster();
            return true;
        case Action::restart:
            if (!editor) view_model.seek(0);
            restart(EditTarget::Seed::same);
            return true;
        case Action::replay:
            view_model.seek(0);
            playback.set_paused(false);
            return true;
        case Action::next_seed:
            restart(EditTarget::Seed::next);
            return true;
        case Action::next_bookmark:
        case Action::last_bookmark:
            if (const auto mark = view_model.go_to_bookmark(action == Action::next_bookmark ? 1 : -1)) {
                notice.post(fmt::format("{:.2f} s: {}", mark->time, mark->label));
            }
            return true;
        default:
            return false;
    }
}

bool Presenter::obey_view(Action action) {
    const auto steps_from = [&](Action first) { return static_cast<int>(action) - static_cast<int>(first); };
    if (action >= Action::follow && action <= Action::intelligent) {
        view_model.set_camera(static_cast<CameraMode>(steps_from(Action::follow)));
        if (action == Action::intelligent && view_model.source().world().camera_events.empty()) {
            notice.post("This scenario lists no events under `camera`, so the camera stands still");
        }
    } else if (action >= Action::robot_tab && action <= Action::people_tab) {
        open_tab(static_cast<Tab>(steps_from(Action::robot_tab)));
    } else if (action == Action::next_robot) {
        if (view_model.robots().empty()) return true;
        take_wheel(false);
        view_model.choose_robot((view_model.chosen_robot() + 1) % view_model.robots().size());
        const CameraMode mode = view_model.camera().mode();
        view_model.set_camera(mode == CameraMode::top || mode == CameraMode::on_board ? mode : CameraMode::follow);
        if (tab == Tab::sensors) view_model.camera().follow_closely();
    } else {
        for (const auto& [toggle, flag] : {std::pair{Action::toggle_beams, &shows_beams},
                                           {Action::toggle_images, &shows_images},
                                           {Action::toggle_trails, &shows_trails},
                                           {Action::toggle_panels, &shows_panels},
                                           {Action::toggle_help, &shows_help},
                                           {Action::toggle_legend, &shows_legend},
                                           {Action::film, &wants_film},
                                           {Action::screenshot, &wants_screenshot}}) {
            if (toggle != action) continue;
            *flag = !*flag;
            return true;
        }
        return false;
    }
    return true;
}

void Presenter::obey_editing(Action action, Editor& hands) {
    Tool* open = tool();
    if (action == Action::undo) {
        hands.undo();
    } else if (action == Action::redo) {
        hands.redo();
    } else if (action == Action::toggle_demonstrating) {
        demonstrate(!driver.demonstrates);
    } else if (action == Action::remove && open != nullptr) {
        if (const std::optional<Edit> change = open->removal(view_model.site())) hands.apply_once(*change);
    } else if (action == Action::duplicate && open == &hands.world) {
        if (const std::optional<Edit> change = hands.world.duplication(view_model.site())) hands.apply_once(*change);
    } else if (action == Action::confirm && !hands.world.hint().empty()) {
        hands.world.finish();
    } else if (action == Action::confirm && driver.has_the_wheel) {
        hands.target().finish(view_model.chosen_robot());
    } else if (action == Action::save || action == Action::save_as) {
        save(hands, action == Action::save_as);
    }
}

void Presenter::save(Editor& hands, bool asks_for_name) {
    const std::string title = view_model.source().title();
    const std::string name = (hands.target().own_file().parent_path() / title.substr(0, title.rfind(','))).string();
    const std::size_t robot = view_model.chosen_robot();
    if (tab == Tab::sensors && has_tab(tab)) return saver.begin(name, view_model.robots()[robot]->name);
    if (asks_for_name) return saver.begin(name);
    if (const std::string file = saver.save_or_ask(hands.target(), name); !file.empty()) notice.post("Saved " + file);
}

bool Presenter::has_tab(Tab which) const {
    if (seat && seat->grant.directs)
        return which == Tab::people || (which == Tab::robot && !view_model.robots().empty());
    if (!editor) return which == Tab::robot;
    const bool has_population = !view_model.source().world().population.is_empty();
    if (which == Tab::people) return has_population;
    return which == Tab::world || !view_model.robots().empty() || (which == Tab::robot && !has_population);
}

void Presenter::open_tab(Tab opened) {
    if (!has_tab(opened)) return;
    shows_panels = true;
    const Tab earlier = std::exchange(tab, opened);
    if (earlier == opened) return;
    if (editor) editor->leave_tab();
    CameraRig& camera = view_model.camera();
    if (opened == Tab::sensors) {
        view_before_sensors_ = camera.mode() == CameraMode::orbit ? std::optional(view()) : std::nullopt;
        camera.follow_closely();
    } else if (earlier == Tab::sensors && camera.mode() == CameraMode::follow) {
        view_model.set_camera(view_before_sensors_ ? CameraMode::orbit : CameraMode::follow);
        if (view_before_sensors_) camera.directed_view() = *view_before_sensors_;
    }
}

bool Presenter::restart(EditTarget::Seed seed) {
    if (!editor) return false;
    editor->world.stop();
    if (!editor->attempt([&] { editor->target().restart(seed); })) return false;
    view_model.playback().set_paused(false);
    return true;
}

void Presenter::take_wheel(bool takes) {
    if (seat && seat->grant.robot) {
        driver.has_the_wheel = takes;
        if (!takes) seat->participant.drive(std::nullopt);
    }
    if (!editor || view_model.robots().empty()) return;
    driver.has_the_wheel = takes;
    if (takes) return;
    editor->target().drive(view_model.chosen_robot(), std::nullopt);
    demonstrate(false);
}

void Presenter::demonstrate(bool begins) {
    if (!editor || view_model.robots().empty()) return;
    driver.demonstrates = begins;
    driver.is_waiting = false;
    editor->target().keep_demonstrations(begins);
    if (!begins) return;
    driver.has_the_wheel = true;
    view_model.choose_robot(0);  // the one that training learns from
    if (!restart(EditTarget::Seed::same)) take_wheel(false);
    view_model.catch_up();
}

void Presenter::steer_from_seat(const std::array<double, 2>& stick) {
    if (seat->avatar) seat->avatar->steer(stick, view(), view_model.site());
    if (driver.has_the_wheel)
        seat->participant.drive(driver.command(view_model.robots()[*seat->grant.robot]->drive, stick));
}

void Presenter::steer(const std::array<double, 2>& stick) {
    if (seat) return steer_from_seat(stick);
    if (!editor || !driver.has_the_wheel || view_model.robots().empty()) return;
    const std::size_t robot = view_model.chosen_robot();
    editor->target().drive(robot, driver.command(view_model.robots()[robot]->drive, stick));
    if (std::exchange(run_seen_, view_model.revisions().run) != view_model.revisions().run)
        driver.is_waiting = driver.demonstrates;
    if (!driver.is_waiting) return;
    driver.is_waiting = stick == std::array<double, 2>{};
    view_model.playback().set_paused(driver.is_waiting);
}

/// In a shared run a drag is always the camera's, so a click counts only as it ends.
void Presenter::obey_click(const Input& input, const Pointer& pointer, bool is_on_scene) {
    if (input.left == Input::Button::pressed) pressed_at_ = is_on_scene ? std::optional(pointer.at) : std::nullopt;
    if (pressed_at_ && (pointer.at - *pressed_at_).norm() > pointer.reach / 2) pressed_at_.reset();
    if (input.left == Input::Button::released && std::exchange(pressed_at_, std::nullopt))
        seat->click(pointer, view_model.site(), tool() != nullptr);
}

/// The view for drawing is never tilted by a drag that missed its object.
void Presenter::drag_camera(const Vec2& drag) {
    CameraRig& camera = view_model.camera();
    const bool pans = tab == Tab::world && is_plan_view(camera);
    pans ? camera.pan(drag) : camera.turn(drag);
}

void Presenter::obey_building(const Input& input, const Pointer* pointer, Editor& hands) {
    if (!input.dropped_file.empty() && saver.question() == Saver::Question::none) {
        open_tab(Tab::world);
        hands.add_file(input.dropped_file, view_model);
    }
    if (tool() == &hands.world) hands.follow_pointer(input, pointer, view_model);
}

void Presenter::obey(const Input& input, const Layout& layout) {
    const Vec2 pixel(input.pointer.data());
    const bool is_on_scene = layout.scene.contains(pixel) && !has_open_menu && !shows_help &&
                             saver.question() == Saver::Question::none && !(bench && bench->has_card()) &&
                             !(editor && editor->file_chooser);
    const Pointer pointer{view(), layout.scene.from_middle(pixel), handle_reach * layout.scale / layout.scene.height};
    Tool* open = tool();
    if (seat) obey_click(input, pointer, is_on_scene);

    const Vec2 left_drag = Vec2(input.left_drag.data()) / layout.scene.height;
    if (!left_drag.isZero() && drags_camera_) drag_camera(left_drag);
    if (!left_drag.isZero() && editor && editor->is_held() && open != nullptr)
        editor->drag(*open, pointer, view_model.site());
    view_model.catch_up();
    if (editor) obey_building(input, is_on_scene ? &pointer : nullptr, *editor);
    if (input.left == Input::Button::pressed && is_on_scene) {
        if (editor && open != nullptr) editor->press(*open, pointer, view_model.site());
        drags_camera_ = !editor || !editor->is_held();
    } else if (input.left == Input::Button::released) {
        if (editor && editor->is_held()) editor->end_gesture();
        drags_camera_ = false;
    }
    if (const Vec2 drag(input.other_drag.data()); is_on_scene && !drag.isZero())
        view_model.camera().pan(drag / layout.scene.height);
    if (is_on_scene && input.wheel != 0) view_model.camera().zoom(input.wheel);

    view_model.catch_up();
    for (const Action action : input.actions) {
        obey(action);
    }
}

void Presenter::update(double elapsed, const ViewModel::Deadline& out_of_time) {
    const bool waits = saver.question() != Saver::Question::none || (bench && bench->has_card()) ||
                       (editor && editor->target().is_previewing());
    waits ? view_model.catch_up() : view_model.play(elapsed, out_of_time);
    view_model.survey(out_of_time);
    if (!has_tab(tab)) tab = has_tab(Tab::robot) ? Tab::robot : Tab::people;
    const bool is_held = editor && editor->is_held();  // or what is dragged would slip from under the pointer
    is_camera_moving_ = is_held || view_model.move_camera(elapsed);
    notice.seconds_left -= elapsed;
    if (const std::string refusal = seat ? seat->take_refusal() : ""; !refusal.empty()) notice.post(refusal, true);
}

bool Presenter::still() const {
    const bool is_busy = editor && (editor->target().is_measuring() || driver.has_the_wheel);
    const bool stands = !playing() || (bench && bench->has_card()) || (editor && editor->target().is_previewing());
    return stands && !is_camera_moving_ && !view_model.is_surveying() && !is_busy && notice.seconds_left <= 0;
}

Layout Presenter::layout(PixelSize size, double scale) const {
    return {
        size, scale, {shows_panels, !view_model.plots().shown().empty(), shows_timeline && view_model.seekable_span()}};
}

Tool* Presenter::tool() {
    if (seat && shows_panels && tab == Tab::people) return &seat->people;
    if (!editor || !shows_panels) return nullptr;
    if (tab == Tab::world) return &editor->world;
    if (tab == Tab::people) return &editor->people;
    return tab == Tab::sensors ? &editor->sensors : nullptr;
}

}  // namespace simrob::host::viewer
