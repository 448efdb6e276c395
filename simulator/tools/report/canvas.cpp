#include "tools/report/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "tools/report/html.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

std::string path_through(const Outline& points) {
    std::string path;
    const Vec2* last = nullptr;
    for (const Vec2& point : points) {
        if (last != nullptr && (point - *last).norm() < 0.1) continue;
        path += fmt::format("{}{:.1f} {:.1f}", last == nullptr ? 'M' : ' ', point.x(), point.y());
        last = &point;
    }
    return path;
}

/// Of the letter that this byte of UTF-8 starts, if any. Capitals and East Asian scripts are wide.
double letter_width(unsigned char code) {
    if ((code & 0xC0) == 0x80) return 0;
    return code >= 0xE3 || (code >= 'A' && code <= 'Z') ? 12 : 7;
}

}  // namespace

void Canvas::fill(const std::vector<Outline>& outlines, std::string_view style) {
    std::string path;
    for (const Outline& outline : outlines) {
        if (!outline.empty()) path += path_through(outline) + "Z";
    }
    if (!path.empty()) elements_ += fmt::format("<path {} fill-rule=\"evenodd\" d=\"{}\"/>\n", style, path);
}

void Canvas::line(const Outline& points, std::string_view style) {
    if (!points.empty()) elements_ += fmt::format("<path {} d=\"{}\"/>\n", style, path_through(points));
}

void Canvas::box(const Vec2& corner, const Vec2& size, std::string_view style) {
    elements_ += fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" {}/>\n", corner.x(),
                             corner.y(), size.x(), size.y(), style);
}

void Canvas::disc(const Vec2& centre, double radius, std::string_view style) {
    elements_ +=
        fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" {}/>\n", centre.x(), centre.y(), radius, style);
}

void Canvas::text(const Vec2& at, std::string_view words, std::string_view style, TextAnchor anchor) {
    constexpr std::array anchors{"start", "middle", "end"};
    elements_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" {}>{}</text>\n", at.x(), at.y(),
                             anchors.at(static_cast<std::size_t>(anchor)), style, escape_markup(words));
}

void Canvas::add_text(std::string_view words, std::string_view style) {
    height += line_height;
    text({margin, height}, words, style);
}

void Canvas::add_legend(const std::vector<LegendEntry>& entries) {
    constexpr double swatch = 16;
    double x = infinity;
    for (const auto& [style, meaning, is_line] : entries) {
        const double needed = swatch + 24 + 0.85 * text_width(meaning);
        if (x + needed > width) {
            x = margin;
            height += line_height;
        }
        if (is_line) {
            line({{x, height - 4}, {x + swatch, height - 4}}, style);
        } else {
            box({x, height - 10}, {swatch, 11}, style);
            box({x, height - 10}, {swatch, 11}, styles::rule);
        }
        text({x + swatch + 5, height}, meaning);
        x += needed;
    }
}

void Canvas::add_panels(const std::vector<Canvas>& panels) {
    constexpr double gap = 12;
    Vec2 corner(0, height);
    for (const Canvas& panel : panels) {
        if (corner.x() + panel.width > width) corner = {0, height};
        elements_ +=
            fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", corner.x(), corner.y(), panel.elements_);
        corner.x() += panel.width;
        height = std::max(height, corner.y() + panel.height + gap);
    }
}

std::string Canvas::as_file(std::string_view title) const {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
           as_svg(title,
                  R"(xmlns="http://www.w3.org/2000/svg" color="#d55e00" font-family="Helvetica, Arial, sans-serif")");
}

std::string Canvas::as_svg(std::string_view title, std::string_view attributes) const {
    return fmt::format(R"(<svg {0} width="{1:.0f}" height="{2:.0f}" viewBox="0 0 {1:.0f} {2:.0f}"
font-size="12" fill="#111" stroke-linejoin="round"><title>{3}</title><rect width="100%" height="100%" fill="#fff"/>
{4}</svg>
)",
                       attributes, width, height, escape_markup(title), elements_);
}

double text_width(std::string_view words) {
    const std::string text = printable(words);
    return std::transform_reduce(text.begin(), text.end(), 0.0, std::plus(), letter_width);
}

std::string shortened(std::string_view words, double width) {
    std::string text = printable(words);
    for (std::size_t byte = 0; byte < text.size(); ++byte) {
        width -= letter_width(text[byte]);
        if (width < 0) return text.substr(0, byte) + "…";
    }
    return text;
}

}  // namespace simrob::host
