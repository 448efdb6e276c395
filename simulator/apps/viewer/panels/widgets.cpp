#include "apps/viewer/panels/widgets.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "runtime/platform/desktop/desktop.hpp"

namespace simrob::host::viewer {
namespace {

const ImVec4 chosen_colour{0.1F, 0.45F, 0.66F, 1};

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                          ImGuiWindowFlags_NoNavFocus;

void add_font(std::string_view name, float size) {
    // Latin, Greek, Cyrillic, punctuation, arrows and mathematical signs.
    static constexpr std::array<ImWchar, 11> ranges{0x20,   0x17F,  0x370,  0x45F,  0x2010, 0x203A,
                                                    0x2190, 0x2194, 0x2212, 0x2265, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.PixelSnapH = true;
    config.OversampleH = 1;
    config.SizePixels = std::round(size);
    const auto path = desktop().fonts / name;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) {
        fonts.AddFontFromFileTTF(path.string().c_str(), config.SizePixels, &config, ranges.data());
    } else {
        fonts.AddFontDefault(&config);
    }
}

/// ImGui alone would also break a line at a decimal point, and between a number and its unit.
std::string wrapped(std::string_view given, float width) {
    constexpr std::array<std::string_view, 5> units{"m", "cm", "mm", "s", "rad"};
    std::string text(given);
    if (width_of(text) <= width) return text;
    std::size_t line_start = 0;
    std::size_t last_gap = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        const char letter = i < text.size() ? text[i] : '\n';
        if (letter != ' ' && letter != '\n') continue;
        const std::string_view next = given.substr(std::min(i + 1, given.size()));
        if (letter == ' ' && std::ranges::count(units, next.substr(0, next.find_first_of(" .,;:/)"))) > 0) continue;
        if (last_gap > line_start && width_of(given.substr(line_start, i - line_start)) > width) {
            text[last_gap] = '\n';
            line_start = last_gap + 1;
        }
        last_gap = i;
        if (letter == '\n') line_start = i + 1;
    }
    return text;
}

ImFont* code_font() {
    return ImGui::GetIO().Fonts->Fonts[2];
}

}  // namespace

void style_panels(float scale) {
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    add_font("DejaVuSans.ttf", 16 * scale);
    add_font("DejaVuSans-Bold.ttf", 19 * scale);
    add_font("DejaVuSansMono.ttf", 15 * scale);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 9};
    style.FramePadding = {7, 5};
    style.ItemSpacing = {5, 5};
    style.WindowRounding = style.PopupRounding = 7;
    style.FrameRounding = style.GrabRounding = 4;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};
    const auto paint = [&](const ImVec4& colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = colour;
        }
    };
    paint(text_colour, {ImGuiCol_Text});
    paint(muted_colour, {ImGuiCol_TextDisabled});
    paint({0.13F, 0.15F, 0.2F, 1}, {ImGuiCol_PopupBg});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg});
    paint({1, 1, 1, 0.11F}, {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator});
    paint({1, 1, 1, 0.2F},
          {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
    paint(chosen_colour, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
                          ImGuiCol_SliderGrabActive});
    paint(accent_colour, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
}

void begin_area(const char* id, const Area& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({static_cast<float>(area.left), static_cast<float>(area.top)});
    ImGui::SetNextWindowSize({static_cast<float>(area.width), static_cast<float>(area.height)});
    ImGui::Begin(id, nullptr,
                 fixed_window | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
}

void begin_card(const char* id, const ImVec2& at, const ImVec2& pivot, float width, const ImVec4& colour,
                ImGuiWindowFlags flags) {
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    width = std::min(width, room.x);
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, 0.9F * room.y});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour);
    ImGui::Begin(id, nullptr,
                 fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing | flags);
    ImGui::PopStyleColor();
}

void begin_dialog(const char* id, const Area& area, float width) {
    const ImVec2 middle{static_cast<float>(area.left) + static_cast<float>(area.width) / 2,
                        static_cast<float>(area.top) + static_cast<float>(area.height) / 2};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 2);
    ImGui::PushStyleColor(ImGuiCol_Border, chosen_colour);
    begin_card(id, middle, {0.5F, 0.5F}, std::min(width, static_cast<float>(area.width)),
               ImGui::GetStyleColorVec4(ImGuiCol_PopupBg), 0);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

void begin_well(const char* id, float height) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImVec4(0, 0, 0, 0.35F));
    ImGui::BeginChild(id, {0, height}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
}

void end_well() {
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

float width_of(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void write(std::string_view text, const ImVec4& colour) {
    const std::string lines = wrapped(text, ImGui::GetContentRegionAvail().x);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(lines.data(), lines.data() + lines.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void write_heading(std::string_view text) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
    write(text);
    ImGui::PopFont();
}

void write_code(std::string_view text, const ImVec4& colour) {
    ImGui::PushFont(code_font());
    write(text, colour);
    ImGui::PopFont();
}

void write_message(std::string_view text, const ImVec4& colour) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
    for (const std::string& line : lines_of(text)) {
        line.starts_with(' ') ? write_code(line, colour) : write(line, colour);
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

float width_of_message(std::string_view text) {
    float widest = 0;
    for (const std::string& line : lines_of(text)) {
        ImGui::PushFont(line.starts_with(' ') ? code_font() : ImGui::GetFont());
        widest = std::max(widest, width_of(line));
        ImGui::PopFont();
    }
    return widest;
}

std::vector<std::string> lines_of(std::string_view text) {
    std::istringstream stream{std::string(text)};
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line.substr(0, line.find('\r')));
    }
    return lines;
}

void write_section(std::string_view title) {
    ImGui::Spacing();
    ImGui::Separator();
    if (!title.empty()) write(title);
}

void write_row(std::string_view label, std::string_view value, const ImVec4& colour) {
    const float left = ImGui::GetCursorPosX();
    const float start = ImGui::GetContentRegionAvail().x - width_of(value) - 1;
    write(label, muted_colour);
    if (start > width_of(label) + ImGui::GetStyle().ItemSpacing.x) ImGui::SameLine(left + start);
    write(value, colour);
}

void explain(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::SetNextWindowSize({std::min(width_of(text) + em(2), em(24)), 0});
    ImGui::BeginTooltip();
    write(text);
    ImGui::EndTooltip();
}

float share_of_row(int count) {
    const auto parts = static_cast<float>(count);
    return std::floor((ImGui::GetContentRegionAvail().x - (parts - 1) * ImGui::GetStyle().ItemSpacing.x) / parts);
}

bool button(const char* label, float width, bool is_chosen, std::string_view help) {
    if (is_chosen) {
        ImGui::PushStyleColor(ImGuiCol_Button, chosen_colour);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen_colour);
    }
    const bool is_clicked = ImGui::Button(label, {width, 0});
    if (is_chosen) ImGui::PopStyleColor(2);
    explain(help);
    return is_clicked;
}

bool choice(std::string_view text, bool is_chosen) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(text)));
    const bool is_clicked = ImGui::Selectable("##choice", is_chosen);
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(text_colour), text.data(),
                                        text.data() + text.size());
    return is_clicked;
}

bool text_field(const char* id, std::string& text, const std::string& hint, float width) {
    constexpr std::size_t room_to_type = 1024;
    std::string buffer = text + std::string(room_to_type, '\0');
    ImGui::SetNextItemWidth(width);
    const bool is_entered =
        ImGui::InputTextWithHint(id, hint.c_str(), buffer.data(), buffer.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    text = buffer.substr(0, buffer.find('\0'));
    return is_entered;
}

}  // namespace simrob::host::viewer
