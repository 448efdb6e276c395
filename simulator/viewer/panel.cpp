#include "viewer/panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <string_view>

namespace simrob::viewer {
namespace {

// Sizes are in pixels.
constexpr float margin = 14;
constexpr float panel_width = 252;

const ImVec4 text_colour{0.94F, 0.95F, 0.97F, 1};
const ImVec4 muted_colour{0.64F, 0.69F, 0.76F, 1};
const ImVec4 accent_colour{0.35F, 0.82F, 1, 1};
const ImVec4 alarm_colour{1, 0.5F, 0.42F, 1};
const ImVec4 chosen_colour{0.1F, 0.45F, 0.66F, 1};

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                                          ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav;

void add_font(std::string_view name, float size) {
    // Latin, Greek, Cyrillic, punctuation and the minus sign.
    static constexpr std::array<ImWchar, 9> ranges{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2027, 0x2212, 0x2212, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    const auto path = std::filesystem::path("/usr/share/fonts/truetype/dejavu") / name;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        fonts.AddFontDefault();
        return;
    }
    ImFontConfig config;
    config.PixelSnapH = true;
    config.OversampleH = 1;
    fonts.AddFontFromFileTTF(path.c_str(), size, &config, ranges.data());
}

/// All text goes through here, so that none is ever read as a format or an id.
void write(std::string_view text, const ImVec4& colour = text_colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void write_heading(std::string_view text) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
    write(text);
    ImGui::PopFont();
}

float width_of(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

/// A label on the left and its value on the right, or below if both do not fit.
void write_row(std::string_view label, std::string_view value, const ImVec4& colour = text_colour) {
    const float left = ImGui::GetCursorPosX();
    const float start = ImGui::GetContentRegionAvail().x - width_of(value) - 1;
    write(label, muted_colour);
    if (start > width_of(label) + ImGui::GetStyle().ItemSpacing.x) ImGui::SameLine(left + start);
    write(value, colour);
}

/// Without the sign that a small negative number would keep, and flicker with.
std::string two_decimals(double value) {
    return fmt::format("{:.2f}", std::abs(value) < 0.005 ? 0 : value);
}

class Buttons {
public:
    void add(const char* label, Action action, float width, bool chosen = false) {
        if (chosen) ImGui::PushStyleColor(ImGuiCol_Button, chosen_colour);
        if (ImGui::Button(label, {width, 0})) clicked.push_back(action);
        if (chosen) ImGui::PopStyleColor();
    }

    std::vector<Action> clicked;
};

void lay_out_playback_controls(const PanelContent& content, Buttons& buttons, float third, float sixth) {
    buttons.add(content.paused ? "Play###pause" : "Pause###pause", Action::toggle_pause, third, content.paused);
    ImGui::SameLine();
    buttons.add("Step", Action::step, third);
    ImGui::SameLine();
    buttons.add("-", Action::slower, sixth);
    ImGui::SameLine();
    buttons.add("+", Action::faster, sixth);
}

void lay_out_controls(const PanelContent& content, Buttons& buttons) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float third = std::floor((ImGui::GetContentRegionAvail().x - 2 * gap) / 3);

    ImGui::BeginDisabled(content.ending.has_value());
    if (content.is_live) {
        buttons.add("Stop the robot", Action::toggle_pause, ImGui::GetContentRegionAvail().x);
    } else {
        lay_out_playback_controls(content, buttons, third, (third - gap) / 2);
    }
    ImGui::EndDisabled();

    ImGui::BeginDisabled(content.robot == nullptr);
    buttons.add("Follow", Action::follow, third, content.following);
    ImGui::SameLine();
    buttons.add("Orbit", Action::orbit, third, !content.following);
    ImGui::SameLine();
    buttons.add("Beams", Action::toggle_beams, third, content.beams);
    ImGui::EndDisabled();
}

/// Those with few enough values to be read.
void lay_out_readings(const RobotModel& model, const RobotSnapshot& robot) {
    ImGui::Separator();
    for (std::size_t i = 0; i < model.sensors.size(); ++i) {
        const std::vector<double>& values = robot.readings[i].values;
        if (values.empty() || values.size() > 2) continue;
        const bool is_count = model.sensors[i].kind == "encoder";
        write_row(model.sensors[i].name,
                  fmt::format(fmt::runtime(is_count ? "{:.0f}" : "{:.3f}"), fmt::join(values, ", ")));
    }
}

void lay_out_robot(const PanelContent& content, const RobotSnapshot& robot) {
    ImGui::Spacing();
    ImGui::Separator();
    if (content.robot_count > 1) {
        write_row(fmt::format("robot {} of {}", content.robot_index + 1, content.robot_count), content.robot_name);
    } else {
        write_row("robot", content.robot_name);
    }
    if (!robot.report.state.empty()) write_row("state", robot.report.state, accent_colour);
    write_row("speed", two_decimals(robot.speed) + " m/s");
    if (robot.is_real) lay_out_readings(*content.model, robot);
    if (!robot.is_real)
        write_row("contacts", std::to_string(robot.contacts), robot.contacts > 0 ? alarm_colour : text_colour);
    if (!robot.report.values.empty()) ImGui::Separator();
    for (const auto& [name, value] : robot.report.values) {
        write_row(name, fmt::format("{:.4g}", value));
    }
}

void lay_out_main(const PanelContent& content, const ImVec2& picture, Buttons& buttons) {
    constexpr float room_for_hints = 40;
    // On the right, because the follow camera has the way ahead on its left.
    ImGui::SetNextWindowPos({picture.x - margin - panel_width, margin});
    ImGui::SetNextWindowSizeConstraints({panel_width, 0}, {panel_width, picture.y - 2 * margin - room_for_hints});
    ImGui::Begin("panel", nullptr, fixed_window);
    write_heading(content.title);
    write_row("time", fmt::format("{:.2f} s", content.time));
    write_row("playback", content.is_live             ? "live"
                          : std::isinf(content.speed) ? "flat out"
                                                      : fmt::format("{:g}×", content.speed));
    ImGui::Spacing();
    lay_out_controls(content, buttons);
    if (content.robot != nullptr) lay_out_robot(content, *content.robot);
    ImGui::End();
}

void lay_out_hints(const PanelContent& content, const ImVec2& picture) {
    constexpr std::array<std::array<std::string_view, 2>, 9> hints{{{"Space", "pause"},
                                                                    {".", "step"},
                                                                    {"- +", "speed"},
                                                                    {"Drag", "turn"},
                                                                    {"Right drag", "pan"},
                                                                    {"Wheel", "zoom"},
                                                                    {"Tab", "next robot"},
                                                                    {"H", "hide"},
                                                                    {"Q", "quit"}}};
    constexpr float between_hints = 16;
    ImGui::SetNextWindowPos({margin, picture.y - margin}, ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 5});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin("hints", nullptr, fixed_window | ImGuiWindowFlags_NoInputs);
    const auto add = [&](std::string_view key, std::string_view meaning) {
        if (ImGui::GetCursorPosX() + width_of(key) + width_of(meaning) > picture.x - 3 * margin) return;
        ImGui::TextUnformatted(key.data(), key.data() + key.size());
        ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Text, muted_colour);
        ImGui::TextUnformatted(meaning.data(), meaning.data() + meaning.size());
        ImGui::PopStyleColor();
        ImGui::SameLine(0, between_hints);
    };
    for (const auto& [key, meaning] : hints) {
        const bool is_of_no_use =
            key == "Tab" ? content.robot_count < 2 : content.is_live && (key == "." || key == "- +");
        if (!is_of_no_use) add(key, content.is_live && key == "Space" ? "stop the robot" : meaning);
    }
    if (content.frame_rate > 0) add(fmt::format("{:.0f}", content.frame_rate), "frames/s");
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void lay_out_banner(const Ending& ending, const ImVec2& picture) {
    const float right = picture.x - panel_width - 2 * margin;
    const float width = std::min(std::max(width_of(ending.detail) + 2 * margin, 300.0F), right - margin);
    ImGui::SetNextWindowPos({std::min((picture.x - width) / 2, right - width), margin});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, picture.y / 2});
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          ending.good ? ImVec4(0.09F, 0.48F, 0.25F, 0.95F) : ImVec4(0.68F, 0.15F, 0.13F, 0.95F));
    ImGui::Begin("ending", nullptr, fixed_window);
    std::string headline = ending.headline;
    std::ranges::replace(headline, '_', ' ');
    write_heading(headline);
    if (!ending.detail.empty()) write(ending.detail);
    write("Q or Esc closes the window", {1, 1, 1, 0.7F});
    ImGui::End();
    ImGui::PopStyleColor();
}

}  // namespace

void style_panel() {
    ImGui::GetIO().IniFilename = nullptr;
    add_font("DejaVuSans.ttf", 15);
    add_font("DejaVuSans-Bold.ttf", 20);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {4, 4};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = 8;
    style.FrameRounding = 5;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_Text] = text_colour;
    style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.09F, 0.12F, 0.86F};
    style.Colors[ImGuiCol_Separator] = {1, 1, 1, 0.14F};
    style.Colors[ImGuiCol_Button] = {1, 1, 1, 0.12F};
    style.Colors[ImGuiCol_ButtonHovered] = {0.2F, 0.55F, 0.76F, 1};
    style.Colors[ImGuiCol_ButtonActive] = chosen_colour;
}

std::vector<Action> lay_out_panel(const PanelContent& content, PixelSize picture) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(picture.width), static_cast<float>(picture.height)};
    ImGui::NewFrame();
    Buttons buttons;
    if (content.visible) {
        lay_out_main(content, io.DisplaySize, buttons);
        lay_out_hints(content, io.DisplaySize);
    }
    if (content.ending) lay_out_banner(*content.ending, io.DisplaySize);
    ImGui::EndFrame();
    return buttons.clicked;
}

}  // namespace simrob::viewer
