#include "viewer/presenter.hpp"

#include <fmt/format.h>

#include <utility>

namespace simrob::viewer {

Presenter::Presenter(Show& show, const Framing& framing) : theatre(show, framing), run_seen_(show.edition().run) {
    if (Workbench* bench = show.workbench()) editor.emplace(*bench, notice);
    if (!has_tab(tab)) tab = Tab::people;
}

void Presenter::obey(Action action) {
    if (std::exchange(has_open_menu, false) && action == Action::cancel) return;
    if (saver.question() != Saver::Question::none) {
        answer(action);
    } else if (action == Action::quit) {
        saver.quit(theatre.show().workbench());
    } else if (action == Action::cancel) {
        cancel();
    } else if (!obey_playback(action) && !obey_view(action) && editor) {
        obey_editing(action, *editor);
    }
    theatre.catch_up();
}

void Presenter::answer(Action action) {
    if (action == Action::cancel) saver.cancel();
    // A second press of Enter, as from a key that bounces, must not overwrite a file.
    if (action == Action::confirm && saver.question() != Saver::Question::overwrite) agree();
}

void Presenter::agree() {
    const std::string saved = editor ? saver.agree(editor->bench()) : "";
    if (!saved.empty()) notice.post("Saved " + saved);
}

void Presenter::cancel() {
    if (std::exchange(shows_help, false)) return;
    if (Tool* open = tool(); open != nullptr && open->cancel()) return;
    saver.quit(theatre.show().workbench());
}

bool Presenter::obey_playback(Action action) {
    Playback& playback = theatre.playback();
    const bool moves_time = action == Action::toggle_pause || action == Action::step || action == Action::tick_forward;
    if (moves_time && editor && editor->bench().is_previewing()) {
        restart(Workbench::Seed::same);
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
            if (theatre.show().tape() != nullptr) playback.set_paused(true);
            theatre.seek(playback.time() - 1e-6);
            return true;
        case Action::slower:
            playback.slower();
            return true;
        case Action::faster:
            playback.faster();
            return true;
        case Action::restart:
            theatre.seek(0);
            restart(Workbench::Seed::same);
            return true;
        case Action::next_seed:
            restart(Workbench::Seed::next);
            return true;
        case Action::next_bookmark:
        case Action::last_bookmark:
            if (const auto mark = theatre.go_to_bookmark(action == Action::next_bookmark ? 1 : -1)) {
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
        theatre.set_camera(static_cast<CameraMode>(steps_from(Action::follow)));
        if (action == Action::intelligent && theatre.show().world().camera_events.empty()) {
            notice.post("This scenario lists no events under `camera`, so the camera stands still");
        }
    } else if (action >= Action::robot_tab && action <= Action::people_tab) {
        open_tab(static_cast<Tab>(steps_from(Action::robot_tab)));
    } else if (action == Action::next_robot) {
        if (theatre.robots().empty()) return true;
        take_wheel(false);
        theatre.choose_robot((theatre.chosen_robot() + 1) % theatre.robots().size());
        const CameraMode mode = theatre.camera().mode();
        theatre.set_camera(mode == CameraMode::top || mode == CameraMode::on_board ? mode : CameraMode::follow);
        if (tab == Tab::sensors) theatre.camera().follow_closely();
    } else {
        for (const auto& [toggle, flag] : {std::pair{Action::toggle_beams, &shows_beams},
                                           {Action::toggle_trails, &shows_trails},
                                           {Action::toggle_panels, &shows_panels},
                                           {Action::toggle_help, &shows_help},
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
    } else if (action == Action::toggle_driving) {
        take_wheel(!driver.has_the_wheel);
    } else if (action == Action::toggle_demonstrating) {
        demonstrate(!driver.demonstrates);
    } else if (action == Action::remove && open != nullptr) {
        if (const std::optional<Edit> change = open->removal(theatre.site())) hands.apply_once(*change);
    } else if (action == Action::confirm && hands.world.is_drawing_path()) {
        hands.world.cancel();
    } else if (action == Action::confirm && driver.has_the_wheel) {
        hands.bench().finish(theatre.chosen_robot());
    } else if (action == Action::save) {
        const std::string title = theatre.show().title();
        std::optional<Saver::Robot> robot;
        if (tab == Tab::sensors) robot = {theatre.chosen_robot(), theatre.robots()[theatre.chosen_robot()]->name};
        saver.begin(title.substr(0, title.rfind(',')), robot);
    }
}

bool Presenter::has_tab(Tab which) const {
    if (!editor) return which == Tab::robot;
    const bool has_population = !theatre.show().world().population.is_empty();
    if (which == Tab::people) return has_population;
    return which == Tab::world || !theatre.robots().empty() || (which == Tab::robot && !has_population);
}

void Presenter::open_tab(Tab opened) {
    if (!has_tab(opened)) return;
    shows_panels = true;
    const Tab earlier = std::exchange(tab, opened);
    if (earlier == opened) return;
    if (editor) editor->end_gesture();
    if (opened == Tab::sensors) theatre.camera().follow_closely();
    if (earlier == Tab::sensors && theatre.camera().mode() == CameraMode::follow)
        theatre.set_camera(CameraMode::follow);
}

void Presenter::restart(Workbench::Seed seed) {
    if (editor && editor->attempt([&] { editor->bench().restart(seed); })) theatre.playback().set_paused(false);
}

void Presenter::take_wheel(bool takes) {
    if (!editor || theatre.robots().empty()) return;
    driver.has_the_wheel = takes;
    if (takes) return;
    editor->bench().drive(theatre.chosen_robot(), std::nullopt);
    demonstrate(false);
}

void Presenter::demonstrate(bool begins) {
    if (!editor || theatre.robots().empty()) return;
    driver.demonstrates = begins;
    driver.is_waiting = false;
    editor->bench().keep_demonstrations(begins);
    if (!begins) return;
    driver.has_the_wheel = true;
    theatre.choose_robot(0);  // the one that training learns from
    restart(Workbench::Seed::same);
    theatre.catch_up();
}

void Presenter::steer(const std::array<double, 2>& stick) {
    if (!editor || !driver.has_the_wheel || theatre.robots().empty()) return;
    const std::size_t robot = theatre.chosen_robot();
    editor->bench().drive(robot, driver.command(theatre.robots()[robot]->drive, stick));
    if (std::exchange(run_seen_, theatre.edition().run) != theatre.edition().run)
        driver.is_waiting = driver.demonstrates;
    if (!driver.is_waiting) return;
    driver.is_waiting = stick == std::array<double, 2>{};
    theatre.playback().set_paused(driver.is_waiting);
}

void Presenter::obey(const Input& input, const Layout& layout) {
    const Vec2 pixel(input.pointer.data());
    const bool is_on_scene =
        layout.scene.contains(pixel) && !has_open_menu && !shows_help && saver.question() == Saver::Question::none;
    constexpr double handle_reach = 12;  // pixels
    const Pointer pointer{view(), layout.scene.from_middle(pixel), handle_reach * layout.scale / layout.scene.height};
    Tool* open = tool();

    const Vec2 left_drag = Vec2(input.left_drag.data()) / layout.scene.height;
    if (!left_drag.isZero() && drags_camera_) theatre.camera().turn(left_drag);
    if (!left_drag.isZero() && editor && editor->is_held() && open != nullptr)
        editor->drag(*open, pointer, theatre.site());
    theatre.catch_up();
    if (input.left == Input::Button::pressed && is_on_scene) {
        if (editor && open != nullptr) editor->press(*open, pointer, theatre.site());
        drags_camera_ = !editor || !editor->is_held();
    } else if (input.left == Input::Button::released) {
        if (editor && editor->is_held()) editor->end_gesture();
        drags_camera_ = false;
    }
    if (const Vec2 drag(input.other_drag.data()); is_on_scene && !drag.isZero())
        theatre.camera().pan(drag / layout.scene.height);
    if (is_on_scene && input.wheel != 0) theatre.camera().zoom(input.wheel);

    theatre.catch_up();
    for (const Action action : input.actions) {
        obey(action);
    }
}

void Presenter::update(double elapsed, const Theatre::Deadline& out_of_time) {
    const bool waits = saver.question() != Saver::Question::none || (editor && editor->bench().is_previewing());
    waits ? theatre.catch_up() : theatre.play(elapsed, out_of_time);
    theatre.survey(out_of_time);
    if (!has_tab(tab)) tab = has_tab(Tab::robot) ? Tab::robot : Tab::people;
    const bool is_held = editor && editor->is_held();  // or what is dragged would slip from under the pointer
    is_camera_moving_ = is_held || theatre.move_camera(elapsed);
    notice.seconds_left -= elapsed;
}

bool Presenter::still() const {
    const bool is_busy = editor && (editor->bench().is_measuring() || driver.has_the_wheel);
    const bool stands = !playing() || (editor && editor->bench().is_previewing());
    return stands && !is_camera_moving_ && !theatre.is_surveying() && !is_busy && notice.seconds_left <= 0;
}

Layout Presenter::layout(PixelSize size, double scale) const {
    return {size, scale, {shows_panels, !theatre.plots().shown().empty(), theatre.show().tape() != nullptr}};
}

Tool* Presenter::tool() {
    if (!editor || !shows_panels) return nullptr;
    if (tab == Tab::world) return &editor->world;
    if (tab == Tab::people) return &editor->people;
    return tab == Tab::sensors ? &editor->sensors : nullptr;
}

}  // namespace simrob::viewer
