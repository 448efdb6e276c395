#include "apps/viewer/live_film.hpp"

#include <fmt/format.h>

#include "tools/video/video_file.hpp"

namespace simrob::host::viewer {
namespace {

/// Returns whether the user wants it to go on.
bool show_progress(RenderWindow& render_window, Presenter& presenter) {
    presenter.notice.post(fmt::format("Making the video: {:.1f} s so far. Click or press Esc to end it here.",
                                      presenter.view_model.playback().time()));
    render_window.renderer().draw_in_window(
        render_window.compose_settled(presenter, render_window.window().size(), Medium::window));
    const Input input = render_window.window().take_input(0);
    return input.actions.empty() && input.left != Input::Button::pressed;
}

void write_film(RenderWindow& render_window, Presenter& presenter, const std::string& file) {
    const VideoFormat format = VideoFormat::of(file);
    require_ffmpeg();
    VideoFile video(file, format.usual_size);
    presenter.obey(Action::replay);
    constexpr double between_repaints = 0.25;  // s
    for (double painted_at = 0; !presenter.view_model.source().interrupted();) {
        const Image image = render_window.renderer().draw_image(
            render_window.compose_settled(presenter, format.usual_size, Medium::film));
        video.add({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()});
        const bool is_due = seconds_now() > painted_at + between_repaints;
        if (is_due) painted_at = seconds_now();
        if (!presenter.playing() || (is_due && !show_progress(render_window, presenter))) return video.finish();
        presenter.update(1 / format.frame_rate, [] { return false; });
    }
}

}  // namespace

void save_film(RenderWindow& render_window, Presenter& presenter, const std::string& file) {
    if (presenter.bench) presenter.bench->close_card();
    if (presenter.editor && presenter.editor->target().is_previewing()) presenter.obey(Action::restart);
    Playback& playback = presenter.view_model.playback();
    if (std::isinf(playback.speed())) playback.slower();
    const bool showed_panels = std::exchange(presenter.shows_panels, false);
    try {
        write_film(render_window, presenter, file);
        presenter.notice.post("Saved " + file);
    } catch (const std::runtime_error& error) {
        presenter.notice.post(error.what(), true);
    }
    presenter.shows_panels = showed_panels;
    playback.set_paused(true);
}

}  // namespace simrob::host::viewer
