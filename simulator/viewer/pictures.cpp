// Screenshots and films. They are drawn off the screen, by the simulation's clock.
#include "viewer/studio.hpp"
#include "viewer/viewer.hpp"

namespace simrob {
namespace {

bool is_never_late() {
    return false;
}

/// Text keeps its share of a large picture.
double scale_for(PixelSize size) {
    return std::max(static_cast<double>(size.height) / standard_size.height, 1.0);
}

}  // namespace

std::string photograph(Show& show, FileSource& files, bool hide_window, const Framing& framing) {
    // The graphics open first, so that a long run is not wasted when they cannot.
    const PixelSize size = framing.size.value_or(standard_size);
    viewer::Studio studio(show, files, size, scale_for(size), viewer::best_quality);
    viewer::Presenter presenter(show, framing);
    viewer::Theatre& theatre = presenter.theatre;
    theatre.playback().set_speed(infinity);
    while (!theatre.playback().ending() && !show.interrupted()) {
        theatre.play(0, [&] { return show.interrupted(); });
    }
    theatre.playback().set_speed(framing.speed);
    theatre.survey(is_never_late);
    theatre.move_camera(infinity);

    const viewer::Frame frame = studio.compose_settled(presenter, size, viewer::Medium::screenshot);
    if (!hide_window) {
        studio.window().show();
        studio.renderer().draw_in_window(frame);
    }
    return encode_png(studio.renderer().draw_image(frame));
}

void film(Show& show, FileSource& files, const Framing& framing, double frame_time,
          const std::function<void(std::string_view pixels)>& take) {
    const PixelSize size = framing.size.value_or(standard_size);
    viewer::Studio studio(show, files, size, scale_for(size), viewer::light_quality);
    viewer::Presenter presenter(show, framing);
    presenter.shows_panels = false;
    presenter.theatre.survey(is_never_late);
    while (!show.interrupted()) {
        const Image image = studio.renderer().draw_image(studio.compose_settled(presenter, size, viewer::Medium::film));
        take({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()});
        if (!presenter.playing()) break;
        presenter.update(frame_time, is_never_late);
    }
}

}  // namespace simrob
