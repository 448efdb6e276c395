// What the colours in the scene mean.
#include <fmt/format.h>

#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

void lay_out_entry(const LegendEntry& entry, float width) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 middle{corner.x + em(0.5F), corner.y + em(0.5F)};
    const ImU32 colour = ImGui::GetColorU32({entry.colour[0], entry.colour[1], entry.colour[2], 1});
    const bool has_rim = entry.symbol == LegendEntry::Symbol::rimmed_dot;
    if (has_rim || entry.symbol == LegendEntry::Symbol::dot) {
        if (has_rim) canvas.AddCircleFilled(middle, em(0.45F), IM_COL32_WHITE);
        canvas.AddCircleFilled(middle, em(0.3F), colour);
    } else {
        const float half_height = em(entry.symbol == LegendEntry::Symbol::line ? 0.1F : 0.35F);
        canvas.AddRectFilled({corner.x, middle.y - half_height}, {corner.x + em(), middle.y + half_height}, colour);
    }
    canvas.AddText({corner.x + em(1.4F), corner.y}, ImGui::GetColorU32(text_colour), entry.meaning.c_str());
    ImGui::Dummy({width, em()});
}

}  // namespace

void lay_out_legend(const std::vector<LegendEntry>& entries, const Area& scene) {
    if (entries.empty()) return;
    const auto room = static_cast<std::size_t>(std::max(0.6F * static_cast<float>(scene.height) / em(1.15F), 1.0F));
    const std::span shown = std::span(entries).first(std::min(entries.size(), room));
    float width = 0;
    for (const LegendEntry& entry : shown) {
        width = std::max(width, std::min(width_of(entry.meaning), em(16)) + em(1.4F));
    }
    const ImVec2 corner{static_cast<float>(scene.left + scene.width) - em(0.5F),
                        static_cast<float>(scene.top + scene.height) - em(0.5F)};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
    begin_card("legend", corner, {1, 1}, width + 2 * ImGui::GetStyle().WindowPadding.x,
               {panel_colour.x, panel_colour.y, panel_colour.z, 0.7F},
               ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBringToFrontOnFocus);
    for (const LegendEntry& entry : shown) {
        lay_out_entry(entry, width);
    }
    if (shown.size() < entries.size()) write(fmt::format("and {} more", entries.size() - shown.size()), muted_colour);
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace simrob::host::viewer
