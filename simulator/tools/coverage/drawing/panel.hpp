// A piece of an SVG page. Places are in pixels from its top left corner, with y downwards.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/coverage/drawing/outlines.hpp"

namespace simrob::host::coverage {

inline constexpr double panel_width = 480;
inline constexpr double panel_margin = 16;  ///< at the left and the right
inline constexpr double line_height = 17;
inline constexpr double letter_width = 7;  ///< on average, and enough for the wider sans-serif fonts

/// Attributes, which every program that opens SVG understands, unlike style sheets.
namespace ink {
inline constexpr std::string_view heading = R"(font-size="14" font-weight="bold")";
inline constexpr std::string_view bold = R"(font-weight="bold")";
inline constexpr std::string_view faint_text = R"(font-size="11" fill="#555")";
inline constexpr std::string_view rule = R"(fill="none" stroke="#999" stroke-width="0.7")";
inline constexpr std::string_view grid = R"(fill="none" stroke="#000" stroke-opacity="0.12" stroke-width="0.6")";
inline constexpr std::string_view robot = R"(fill="#bbb" stroke="#333" stroke-width="0.6")";
inline constexpr std::string_view sensor = R"(fill="#000" stroke="#fff" stroke-width="0.5")";
// Blue against orange, and darker with each step, so that they differ in grey and to the colour-blind too.
inline constexpr std::string_view blind = R"(fill="#fdf0dc")";
inline constexpr std::string_view seen = R"(fill="#b3d7f0")";
inline constexpr std::string_view overlap = R"(fill="#5a9fd4")";
inline constexpr std::string_view cross_talk = R"(fill="#1b3f7a")";
inline constexpr std::string_view gained = R"(fill="#00543c")";
inline constexpr std::string_view lost = R"(fill="#e69f00")";
}  // namespace ink

enum class Align { start, middle, end };

class Panel {
public:
    double height = 0;  ///< whoever draws keeps it up to date

    /// Closed shapes. One inside another is a hole.
    void fill(std::span<const Outline> outlines, std::string_view style);
    void line(std::span<const Vec2> points, std::string_view style);
    void line(const Vec2& from, const Vec2& to, std::string_view style) { line(std::array{from, to}, style); }
    void box(const Vec2& corner, const Vec2& size, std::string_view style);
    void disc(const Vec2& centre, double radius, std::string_view style);
    /// `at` is on the baseline. Any bytes will do as `words`, and are shown as text.
    void text(const Vec2& at, std::string_view words, std::string_view style = {}, Align align = Align::start);

    /// Adds a line of text at the bottom.
    void write_line(std::string_view words, std::string_view style = {});
    /// Adds panels side by side at the bottom, and a gap under them.
    void append_row(const std::vector<Panel>& panels);

    std::string as_document(double width, std::string_view title) const;

private:
    std::string elements_;
};

/// Printable, and cut to fit about this many pixels.
std::string shortened(std::string_view words, double width);

/// The round numbers from `least` to `most`, some `count` of them at most.
std::vector<double> ticks_between(double least, double most, int count);

}  // namespace simrob::host::coverage
