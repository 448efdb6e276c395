#include "tools/coverage/drawing/panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tools/report/markup.hpp"

namespace simrob::host::coverage {
namespace {

std::string path_through(std::span<const Vec2> points) {
    std::string path;
    for (const Vec2& point : points) {
        path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : ' ', point.x(), point.y());
    }
    return path;
}

}  // namespace

void Panel::fill(std::span<const Outline> outlines, std::string_view style) {
    std::string path;
    for (const Outline& outline : outlines) {
        if (!outline.empty()) path += path_through(outline) + "Z\n";
    }
    if (!path.empty()) elements_ += fmt::format("<path {} fill-rule=\"evenodd\" d=\"{}\"/>\n", style, path);
}

void Panel::line(std::span<const Vec2> points, std::string_view style) {
    if (!points.empty()) elements_ += fmt::format("<path {} d=\"{}\"/>\n", style, path_through(points));
}

void Panel::box(const Vec2& corner, const Vec2& size, std::string_view style) {
    elements_ += fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" {}/>\n", corner.x(),
                             corner.y(), size.x(), size.y(), style);
}

void Panel::disc(const Vec2& centre, double radius, std::string_view style) {
    elements_ +=
        fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" {}/>\n", centre.x(), centre.y(), radius, style);
}

void Panel::text(const Vec2& at, std::string_view words, std::string_view style, Align align) {
    constexpr std::array anchors{"start", "middle", "end"};
    elements_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" {}>{}</text>\n", at.x(), at.y(),
                             anchors.at(static_cast<std::size_t>(align)), style, escape_markup(words));
}

void Panel::write_line(std::string_view words, std::string_view style) {
    height += line_height;
    text({panel_margin, height}, words, style);
}

void Panel::append_row(const std::vector<Panel>& panels) {
    constexpr double gap = 12;
    double left = 0;
    double tallest = 0;
    for (const Panel& panel : panels) {
        elements_ += fmt::format("<g transform=\"translate({:.1f} {:.1f})\">\n{}</g>\n", left, height, panel.elements_);
        left += panel_width;
        tallest = std::max(tallest, panel.height);
    }
    if (tallest > 0) height += tallest + gap;
}

std::string Panel::as_document(double width, std::string_view title) const {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}"
     font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#111" stroke-linejoin="round">
<title>{2}</title>
<rect width="{0:.0f}" height="{1:.0f}" fill="#fff"/>
{3}</svg>
)",
                       width, height, escape_markup(title), elements_);
}

std::string shortened(std::string_view words, double width) {
    std::string text = printable(words);
    for (std::size_t byte = 0; byte < text.size(); ++byte) {
        const auto code = static_cast<unsigned char>(text[byte]);
        const bool continues_letter = (code & 0xC0) == 0x80;
        const bool is_wide = code >= 0xE3 || (code >= 'A' && code <= 'Z');  // East Asian scripts, and capitals
        if (continues_letter) continue;
        width -= is_wide ? 1.7 * letter_width : letter_width;
        if (width < 0) return text.substr(0, byte) + "…";
    }
    return text;
}

std::vector<double> ticks_between(double least, double most, int count) {
    const double shortest = (most - least) / count;
    const double decade = std::pow(10, std::floor(std::log10(shortest)));
    const double factor = shortest / decade;
    const double step = decade * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
    std::vector<double> ticks;
    for (auto steps = std::llround(std::ceil(least / step)); static_cast<double>(steps) * step <= most; ++steps) {
        ticks.push_back(static_cast<double>(steps) * step);
    }
    return ticks;
}

}  // namespace simrob::host::coverage
