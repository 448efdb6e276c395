// Screenshots and films. They are drawn off the screen, by the simulation's clock.
#include "apps/viewer/render_window.hpp"
#include "apps/viewer/viewer.hpp"

namespace simrob::host {
namespace {

bool is_never_late() {
    return false;
}

/// Text keeps its share of a large picture.
double scale_for(PixelSize size) {
    return std::max(static_cast<double>(size.height) / standard_size.height, 1.0);
}

}  // namespace

std::string screenshot(PlaybackSource& source, FileSource& files, bool hide_window, const Framing& framing) {
    // The graphics open first, so that a long run is not wasted when they cannot.
    const PixelSize size = framing.size.value_or(standard_size);
    viewer::RenderWindow render_window(source, files, size, scale_for(size), viewer::best_quality);
    viewer::Presenter presenter(source, framing);
    presenter.shows_timeline = source.seekable() != nullptr;
    viewer::ViewModel& view_model = presenter.view_model;
    view_model.playback().set_speed(infinity);
    while (!view_model.playback().ending() && !source.interrupted()) {
        view_model.play(0, [&] { return source.interrupted(); });
    }
    view_model.playback().set_speed(framing.speed);
    view_model.survey(is_never_late);
    view_model.move_camera(infinity);

    const viewer::Frame frame = render_window.compose_settled(presenter, size, viewer::Medium::screenshot);
    if (!hide_window) {
        render_window.window().show();
        render_window.renderer().draw_in_window(frame);
    }
    return encode_png(render_window.renderer().draw_image(frame));
}

void film(PlaybackSource& source, FileSource& files, const Framing& framing, double frame_time,
          const std::function<void(std::string_view pixels)>& take) {
    const PixelSize size = framing.size.value_or(standard_size);
    viewer::RenderWindow render_window(source, files, size, scale_for(size), viewer::light_quality);
    viewer::Presenter presenter(source, framing);
    presenter.shows_panels = false;
    presenter.view_model.survey(is_never_late);
    while (!source.interrupted()) {
        const Image image =
            render_window.renderer().draw_image(render_window.compose_settled(presenter, size, viewer::Medium::film));
        take({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()});
        if (!presenter.playing()) break;
        presenter.update(frame_time, is_never_late);
    }
}

}  // namespace simrob::host
