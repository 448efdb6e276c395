#include "viewer/studio.hpp"

#include <cstdlib>

#include "model/fields.hpp"
#include "viewer/marks.hpp"

namespace simrob::viewer {
namespace {

std::string window_title(const Show& show) {
    return show.title() + " - SimRob";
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

Studio::Studio(const Show& show, FileSource& files, PixelSize size, double scale, const Quality& on_software)
    : show_(show), files_(files), scale_(scale), on_software_(on_software), window_(window_title(show), size) {
    open_renderer();
}

void Studio::open_renderer() {
    const std::optional<Quality> chosen = chosen_quality();
    renderer_.reset();
    renderer_ = std::make_unique<Renderer>(window_, chosen.value_or(on_software_));
    // Multisampling is fixed when the graphics open, and the driver is known only afterwards.
    if (!chosen && on_software_.samples != best_quality.samples && !renderer_->is_software()) {
        renderer_.reset();
        renderer_ = std::make_unique<Renderer>(window_, best_quality);
    }
    renderer_->load(show_.world(), files_, scale_);
    renderer_->cast(show_.world(), show_.robots());
    drawn_ = show_.edition();
}

Frame Studio::compose(Presenter& presenter, PixelSize size, Medium medium, double frame_rate) {
    if (show_.edition().files != drawn_.files) open_renderer();
    const Layout layout = presenter.layout(size, scale_);
    lay_out_panels(presenter, layout, medium, frame_rate);
    if (std::exchange(drawn_, show_.edition()) != show_.edition()) renderer_->cast(show_.world(), show_.robots());
    window_.set_title(window_title(show_));
    return {presenter.theatre.moment().snapshot, presenter.view(),
            sketch_marks(presenter, layout, renderer_->quality().has_shadows()), layout};
}

Frame Studio::compose_settled(Presenter& presenter, PixelSize size, Medium medium) {
    for (int pass = 0; pass < 2; ++pass) {
        lay_out_panels(presenter, presenter.layout(size, scale_), medium);
    }
    return compose(presenter, size, medium);
}

}  // namespace simrob::viewer
