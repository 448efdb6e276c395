#include "apps/viewer/render_window.hpp"

#include <cstdlib>

#include "apps/viewer/marks.hpp"
#include "core/model/fields.hpp"

namespace simrob::host::viewer {
namespace {

std::string window_title(const PlaybackSource& source) {
    return source.title() + " - SimRob";
}

std::optional<Quality> chosen_quality() {
    constexpr const char* variable = "SIMROB_QUALITY";
    const char* name = std::getenv(variable);
    if (name == nullptr || *name == '\0') return std::nullopt;
    constexpr std::array qualities{best_quality, light_quality, low_quality};
    return qualities.at(
        find_name({"best", "light", "low"}, Value::scalar(name, Location::in_option(variable)), "quality"));
}

}  // namespace

RenderWindow::RenderWindow(const PlaybackSource& source, FileSource& files, PixelSize size, double scale,
                           const Quality& on_software)
    : source_(source), files_(files), scale_(scale), on_software_(on_software), window_(window_title(source), size) {
    open_renderer();
}

void RenderWindow::open_renderer() {
    const std::optional<Quality> chosen = chosen_quality();
    renderer_.reset();
    renderer_ = std::make_unique<Renderer>(window_, chosen.value_or(on_software_));
    // Multisampling is fixed when the graphics open, and the driver is known only afterwards.
    if (!chosen && on_software_.samples != best_quality.samples && !renderer_->is_software()) {
        renderer_.reset();
        renderer_ = std::make_unique<Renderer>(window_, best_quality);
    }
    renderer_->load(source_.world(), files_, scale_);
    renderer_->cast(source_.world(), source_.robots());
    drawn_ = source_.revisions();
}

Frame RenderWindow::compose(Presenter& presenter, PixelSize size, Medium medium, double frame_rate) {
    if (source_.revisions().files != drawn_.files) open_renderer();
    const Layout layout = presenter.layout(size, scale_);
    lay_out_panels(presenter, layout, medium, frame_rate);
    if (std::exchange(drawn_, source_.revisions()) != source_.revisions())
        renderer_->cast(source_.world(), source_.robots());
    window_.set_title(window_title(source_));
    Frame frame{presenter.view_model.moment().snapshot, presenter.view(),
                sketch_marks(presenter, layout, renderer_->quality().has_shadows()), layout};
    presenter.legend = frame.sketch.legend();
    return frame;
}

Frame RenderWindow::compose_settled(Presenter& presenter, PixelSize size, Medium medium) {
    if (presenter.shows_panels) compose(presenter, size, medium);  // for its legend
    for (int pass = 0; pass < 2; ++pass) {
        lay_out_panels(presenter, presenter.layout(size, scale_), medium);
    }
    return compose(presenter, size, medium);
}

}  // namespace simrob::host::viewer
