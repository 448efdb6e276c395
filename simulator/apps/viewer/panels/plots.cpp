// The last seconds of the values that the user has picked, side by side.
#include <fmt/format.h>

#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

/// From the least value to the greatest, and never of no height.
std::pair<double, double> value_range(const Signal& signal, const Plots& plots) {
    double least = infinity;
    double most = -infinity;
    for (const Plots::Sample& sample : plots.past()) {
        const double value = signal.value(sample.robot);
        if (!std::isfinite(value)) continue;
        least = std::min(least, value);
        most = std::max(most, value);
    }
    if (least > most) return {0, 1};
    const double padding = std::max(0.005 - (most - least) / 2, 1e-9 * std::abs(most));
    return {least - padding, most + padding};
}

void draw_curve(const Signal& signal, const Plots& plots, double now, const ImVec2& corner, const ImVec2& size) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto [least, most] = value_range(signal, plots);
    const auto place = [&, least = least, most = most](double time, double value) {
        const double margin = em(0.3F);
        return ImVec2(static_cast<float>(corner.x + size.x * (1 - (now - time) / Plots::span)),
                      static_cast<float>(corner.y + margin + (size.y - 2 * margin) * (most - value) / (most - least)));
    };
    const ImU32 faint = ImGui::GetColorU32({1, 1, 1, 0.1F});
    constexpr double grid_interval = 5;  // s
    for (int line = 0; line < Plots::span / grid_interval; ++line) {
        const double time = (std::floor(now / grid_interval) - line) * grid_interval;
        const float x = place(time, 0).x;
        canvas.AddLine({x, corner.y}, {x, corner.y + size.y}, faint);
        if (time >= 0 && x > corner.x + em(6) && x < corner.x + size.x - em(3))
            canvas.AddText({x + em(0.2F), corner.y + size.y - em()}, ImGui::GetColorU32(muted_colour),
                           fmt::format("{:g} s", time).c_str());
    }
    if (least < 0 && most > 0) canvas.AddLine(place(now - Plots::span, 0), place(now, 0), faint);

    for (const Plots::Sample& sample : plots.past()) {
        const double value = signal.value(sample.robot);
        if (std::isfinite(value)) canvas.PathLineTo(place(sample.time, value));
        if (!std::isfinite(value) || &sample == &plots.past().back())
            canvas.PathStroke(ImGui::GetColorU32(accent_colour), 0, em(0.1F));
    }
    for (const auto& [value, y] : {std::pair(most, corner.y), {least, corner.y + size.y - em()}}) {
        const std::string label = reading_text(value, signal.unit);
        canvas.AddRectFilled({corner.x, y}, {corner.x + width_of(label) + em(0.6F), y + em()},
                             ImGui::GetColorU32({0.06F, 0.07F, 0.09F, 0.85F}), em(0.25F));  // the curve may pass here
        canvas.AddText({corner.x + em(0.3F), y}, ImGui::GetColorU32(muted_colour), label.c_str());
    }
}

}  // namespace

void lay_out_plots(ViewModel& view_model, const Area& area) {
    if (view_model.robots().empty()) return;
    begin_area("plots", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const RobotSnapshot& robot = view_model.moment().snapshot.robots[view_model.chosen_robot()];
    const std::vector<Signal> signals = signals_of(*view_model.robots()[view_model.chosen_robot()], robot);
    const std::vector<std::string> names = view_model.plots().shown();
    const ImVec2 whole{share_of_row(static_cast<int>(names.size())), ImGui::GetContentRegionAvail().y};
    for (const std::string& name : names) {
        const ImVec2 top = ImGui::GetCursorScreenPos();
        ImGui::PushID(name.c_str());
        if (ImGui::InvisibleButton("plot", {std::max(whole.x, 1.0F), std::max(whole.y, 1.0F)}))
            view_model.plots().toggle(name);
        explain("The last 20 s, with a line every 5 s. Click the plot to close it.");
        ImGui::PopID();
        ImGui::SameLine();

        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        const ImVec2 corner{top.x, top.y + em(1.3F)};
        const ImVec2 end{top.x + whole.x, top.y + whole.y};
        const auto signal = std::ranges::find(signals, name, &Signal::name);
        const std::string title = signal != signals.end()
                                      ? fmt::format("{}   {}", name, reading_text(signal->value(robot), signal->unit))
                                      : name;
        canvas.PushClipRect(top, end, true);
        canvas.AddText(top, ImGui::GetColorU32(text_colour), title.c_str());
        canvas.AddRectFilled(corner, end, ImGui::GetColorU32({0, 0, 0, 0.35F}), em(0.25F));
        if (signal != signals.end())
            draw_curve(*signal, view_model.plots(), view_model.playback().time(), corner, {whole.x, end.y - corner.y});
        canvas.PopClipRect();
    }
    ImGui::End();
}

}  // namespace simrob::host::viewer
