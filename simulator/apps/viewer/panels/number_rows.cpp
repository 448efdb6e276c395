// Rows of numbers that can be dragged or typed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <optional>
#include <utility>

#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

/// What is typed counts when the field is left, and not at each key.
Change number_field(double& number, const std::string& format, double step, float width) {
    static std::optional<std::pair<ImGuiID, double>> typed;  // ImGui edits one field at a time
    const ImGuiID id = ImGui::GetID("##number");
    double shown = std::round(number * 1e4) / 1e4 + 0.0;  // no -0
    ImGui::SetNextItemWidth(width);
    const bool is_edited = ImGui::DragScalar("##number", ImGuiDataType_Double, &shown, static_cast<float>(step),
                                             nullptr, nullptr, format.c_str(), ImGuiSliderFlags_NoRoundToFormat) &&
                           std::isfinite(shown);
    const bool is_over = ImGui::IsItemDeactivated();
    if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput && !is_over) {
        if (is_edited || (typed && typed->first == id)) typed = {id, shown};
        return {};
    }
    const bool was_typed = typed && typed->first == id;
    const bool is_dropped = ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape));
    if (was_typed && !is_edited) shown = typed->second;
    if (was_typed) typed.reset();
    const bool has_happened =
        (is_edited || was_typed) && !is_dropped && std::isfinite(shown) && std::abs(shown - number) > 1e-9;
    if (has_happened) number = ImGui::IsMouseDragging(0) ? std::round(shown * 1e3) / 1e3 : shown;
    return {has_happened, is_over || was_typed};
}

void write_label(const char* label) {
    ImGui::AlignTextToFramePadding();
    write(label, muted_colour);
    ImGui::SameLine(em(8.5F));
}

}  // namespace

Change number_row(const char* label, const char* unit, double& number, double step) {
    ImGui::PushID(label);
    if (*label != '\0') write_label(label);
    const Change change = number_field(number, fmt::format("%g {}", unit), step, -1);
    ImGui::PopID();
    return change;
}

Change numbers_row(const char* label, const char* unit, std::span<double> numbers, double step,
                   const std::array<const char*, 3>& names) {
    ImGui::PushID(label);
    const std::span used(names.data(), numbers.size());
    write(fmt::format("{}: {}", label, fmt::join(used, ", ")), muted_colour);
    const float width = share_of_row(static_cast<int>(numbers.size()));
    Change all;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushID(names.at(i));
        const Change one = number_field(numbers[i], fmt::format("%g {}", unit), step, width);
        all = {all.has_happened || one.has_happened, all.is_over || one.is_over};
        ImGui::PopID();
    }
    ImGui::PopID();
    return all;
}

bool begin_choice_row(const char* label, const std::string& chosen) {
    ImGui::AlignTextToFramePadding();
    write(label, muted_colour);
    ImGui::SameLine(em(5.5F));
    ImGui::SetNextItemWidth(-1);
    return ImGui::BeginCombo(fmt::format("##{}", label).c_str(), chosen.c_str(), ImGuiComboFlags_HeightLarge);
}

}  // namespace simrob::host::viewer
