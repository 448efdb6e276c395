// The panels' style, and the few widgets that they are made of. Users' text is never read as a format or an id.
#pragma once

#include <imgui.h>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apps/viewer/layout.hpp"

namespace simrob::host::viewer {

inline const ImVec4 panel_colour{0.085F, 0.1F, 0.13F, 1};
inline const ImVec4 text_colour{0.94F, 0.95F, 0.97F, 1};
inline const ImVec4 muted_colour{0.62F, 0.67F, 0.75F, 1};
inline const ImVec4 accent_colour{0.35F, 0.82F, 1, 1};
inline const ImVec4 alarm_colour{1, 0.5F, 0.42F, 1};
inline const ImVec4 good_colour{0.45F, 0.88F, 0.55F, 1};
inline const ImVec4 edit_colour{1, 0.85F, 0.15F, 1};

/// Sets ImGui's fonts and sizes. Call it once, before the fonts become a texture.
void style_panels(float scale);

/// The height of a line of text, which all sizes are multiples of.
inline float em(float multiple = 1) {
    return multiple * ImGui::GetFontSize();
}

/// Begins a window that fills an area. ImGui::End must follow.
void begin_area(const char* id, const Area& area, ImGuiWindowFlags flags = 0);
/// The same for one that floats over the scene, and is as high as its content. `pivot` is its point that lies `at`.
void begin_card(const char* id, const ImVec2& at, const ImVec2& pivot, float width, const ImVec4& colour,
                ImGuiWindowFlags flags);
/// The same for an opaque card in the middle of an area.
void begin_dialog(const char* id, const Area& area, float width);
/// A dark box of a fixed height, whose content scrolls.
void begin_well(const char* id, float height);
void end_well();

float width_of(std::string_view text);
/// It wraps.
void write(std::string_view text, const ImVec4& colour = text_colour);
void write_heading(std::string_view text);
/// In letters of one width.
void write_code(std::string_view text, const ImVec4& colour = text_colour);
/// Its indented lines are code, as in a traceback, and keep their columns.
void write_message(std::string_view text, const ImVec4& colour = text_colour);
float width_of_message(std::string_view text);
std::vector<std::string> lines_of(std::string_view text);
/// A rule, and a small title under it.
void write_section(std::string_view title);
/// A label on the left and its value on the right, or below if both do not fit.
void write_row(std::string_view label, std::string_view value, const ImVec4& colour = text_colour);
/// For the widget before it.
void explain(std::string_view text);

/// The width of each of so many that fill a row.
float share_of_row(int count);
bool button(const char* label, float width, bool is_chosen = false, std::string_view help = {});
/// A line of a list.
bool choice(std::string_view text, bool is_chosen);
/// True when Enter is pressed in it.
bool text_field(const char* id, std::string& text, const std::string& hint, float width);

struct Change {
    bool has_happened = false;
    bool is_over = false;  ///< the drag or the typing has ended
};
/// A label and a number with its unit. The number can be dragged, by `step` for each pixel, or clicked and typed.
Change number_row(const char* label, const char* unit, double& number, double step);
/// The same for two or three numbers, in a line of their own.
Change numbers_row(const char* label, const char* unit, std::span<double> numbers, double step,
                   const std::array<const char*, 3>& names = {"x", "y", "z"});
/// A label and a list that drops down. If it is open, its lines and ImGui::EndCombo must follow.
bool begin_choice_row(const char* label, const std::string& chosen);

}  // namespace simrob::host::viewer
