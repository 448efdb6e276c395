// An SVG drawing that grows downwards. Places are in pixels from its top left corner.
#pragma once

#include <string>
#include <string_view>

#include "tools/report/outline.hpp"

namespace simrob::host {

/// SVG attributes, which every program understands, unlike style sheets. They are not escaped, so hold no user's text.
namespace styles {
inline constexpr std::string_view heading = R"(font-size="14" font-weight="bold")";
inline constexpr std::string_view bold = R"(font-weight="bold")";
inline constexpr std::string_view faint = R"(font-size="11" fill="#555")";
inline constexpr std::string_view rule = R"(fill="none" stroke="#999" stroke-width="0.7")";
}  // namespace styles

enum class TextAnchor { start, middle, end };

struct LegendEntry {
    std::string style;
    std::string meaning;
    bool is_line = false;
};

class Canvas {
public:
    static constexpr double margin = 16;  ///< at the left and the right
    static constexpr double line_height = 17;

    double width;
    double height = 0;  ///< of what is drawn so far

    explicit Canvas(double pixels_across) : width(pixels_across) {}

    /// Closed shapes. One inside another is a hole.
    void fill(const std::vector<Outline>& outlines, std::string_view style);
    void line(const Outline& points, std::string_view style);
    void box(const Vec2& corner, const Vec2& size, std::string_view style);
    void disc(const Vec2& centre, double radius, std::string_view style);
    /// `at` is on the baseline. Any bytes will do as `words`, and are shown as text.
    void text(const Vec2& at, std::string_view words, std::string_view style = {}, TextAnchor anchor = {});

    void add_text(std::string_view words, std::string_view style = {});
    void add_legend(const std::vector<LegendEntry>& entries);
    /// In rows of as many as fit, with a gap under each row.
    void add_panels(const std::vector<Canvas>& panels);

    /// For an HTML page, whose font it takes.
    std::string as_element(std::string_view title) const { return as_svg(title, R"(role="img")"); }
    std::string as_file(std::string_view title) const;

private:
    std::string as_svg(std::string_view title, std::string_view attributes) const;

    std::string elements_;
};

/// In pixels: an estimate that is enough for the wider sans-serif fonts.
double text_width(std::string_view words);

/// Printable, and cut to fit about this many pixels.
std::string shortened(std::string_view words, double width);

}  // namespace simrob::host
