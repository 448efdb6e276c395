// The start screen's window and its loop.
#include "apps/viewer/graphics/renderer.hpp"
#include "apps/viewer/start/start_panels.hpp"
#include "apps/viewer/viewer.hpp"

namespace simrob::host {

bool show_start_screen(StartMenu& menu, const std::function<bool()>& is_interrupted) {
    const double scale = viewer::display_scale();
    viewer::Window window("SimRob", viewer::usual_window_size(scale));
    viewer::Renderer renderer(window, viewer::low_quality);
    DiskFiles files;
    const World nothing;
    renderer.load(nothing, files, scale);
    viewer::StartScreen screen(menu);
    viewer::StartPanels panels(screen);
    window.show();

    constexpr int frames_to_settle = 3;  // ImGui takes them to answer a click and to size a new card
    constexpr double between_interrupt_checks = 0.05;
    constexpr double between_repaints = 0.5;
    int frames_owed = frames_to_settle;
    double painted_at = 0;
    while (screen.state == viewer::StartScreen::State::choosing && !is_interrupted()) {
        const viewer::Input input = window.take_input(frames_owed > 0 ? 0 : between_interrupt_checks);
        frames_owed = input.any ? frames_to_settle : std::max(frames_owed - 1, 0);
        if (frames_owed == 0 && viewer::seconds_now() < painted_at + between_repaints) continue;
        for (const viewer::Action action : input.actions) {
            screen.obey(action);
        }
        if (!input.dropped_file.empty()) screen.open_file(input.dropped_file);
        screen.retry_if_saved();
        panels.lay_out(window.size());
        renderer.draw_panels_in_window(window.size());
        painted_at = viewer::seconds_now();
        viewer::log_frame(0, 1);
    }
    return screen.state == viewer::StartScreen::State::opened;
}

}  // namespace simrob::host
