#include "tools/report/plot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/geometry/triangle.hpp"

namespace simrob::host {
namespace {

/// Round ones are `count` steps apart at most, from first to last.
std::vector<AxisTick> ticks_of(const PlotAxis& axis, double least, double most, int count) {
    if (!axis.ticks.empty()) return axis.ticks;
    const double decade = std::pow(10, std::floor(std::log10((most - least) / count)));
    const double factor = (most - least) / count / decade;
    const double step = decade * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
    std::vector<AxisTick> ticks;
    for (int i = 0; i <= count; ++i) {
        const double value = (std::ceil(least / step) + i) * step;
        if (value <= most) ticks.emplace_back(value, fmt::format("{:.6g}{}", value, axis.unit));
    }
    return ticks;
}

}  // namespace

Plot Plot::add_to(Canvas& canvas, const Eigen::AlignedBox2d& shown, double height) {
    const double top = canvas.height + 8;
    canvas.height = top + height + 20;
    return {canvas, shown, {Vec2(left, top), Vec2(canvas.width - Canvas::margin, top + height)}};
}

Vec2 Plot::pixel(const Vec2& place) const {
    const Vec2 offset = (place - shown.min()).cwiseQuotient(shown.sizes()).cwiseProduct(frame.sizes());
    return {frame.min().x() + offset.x(), frame.max().y() - offset.y()};
}

void Plot::fill(std::vector<Outline> outlines, std::string_view style) const {
    for (Outline& outline : outlines) {
        Polygon kept(outline.size());
        std::ranges::transform(outline, kept.begin(), [](const Vec2& place) { return Vec3(place.x(), place.y(), 0); });
        for (int axis = 0; axis < 2; ++axis) {
            kept = clip(clip(kept, {Vec3::Unit(axis), shown.max()[axis]}), {-Vec3::Unit(axis), -shown.min()[axis]});
        }
        outline.resize(kept.size());
        std::ranges::transform(kept, outline.begin(), [&](const Vec3& place) { return pixel(place.head<2>()); });
    }
    canvas.fill(outlines, style);
}

void Plot::line(Outline places, std::string_view style) const {
    std::ranges::transform(places, places.begin(), [&](const Vec2& place) { return pixel(place); });
    canvas.line(places, style);
}

void Plot::draw_axes(const PlotAxis& x, const PlotAxis& y) const {
    constexpr std::string_view grid = R"(fill="none" stroke="#000" stroke-opacity="0.12" stroke-width="0.6")";
    const Vec2& least = shown.min();
    const Vec2& most = shown.max();
    const Eigen::Array2i counts = (frame.sizes().array() / Eigen::Array2d(40, 24)).cast<int>().min(10);
    double taken_to = -infinity;
    for (const auto& [value, label] : ticks_of(x, least.x(), most.x(), counts.x())) {
        const Vec2 foot = pixel({value, least.y()});
        const double reach = 0.45 * text_width(label);  // the font is small
        if (foot.x() - reach < taken_to) continue;
        taken_to = foot.x() + reach;
        line({{value, least.y()}, {value, most.y()}}, grid);
        canvas.text(foot + Vec2(0, 17), label, styles::faint, TextAnchor::middle);
    }
    for (const auto& [value, label] : ticks_of(y, least.y(), most.y(), counts.y())) {
        line({{least.x(), value}, {most.x(), value}}, grid);
        canvas.text(pixel({least.x(), value}) + Vec2(-4, 4), label, styles::faint, TextAnchor::end);
    }
    canvas.box(frame.min(), frame.sizes(), styles::rule);
    canvas.height += x.name.empty() ? 0 : 14;
    canvas.text({frame.center().x(), frame.max().y() + 31}, x.name, styles::faint, TextAnchor::middle);
    canvas.text({-frame.center().y(), Canvas::margin + 5}, y.name,
                std::string(styles::faint) + " transform=\"rotate(-90)\"", TextAnchor::middle);
}

}  // namespace simrob::host
