// Rows of numbers that can be dragged or typed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>

#include "apps/viewer/editing/typed_number.hpp"
#include "apps/viewer/panels/widgets.hpp"
#include "core/model/errors.hpp"

namespace simrob::host::viewer {
namespace {

/// ImGui's own typing drops commas and letters, so that 0,15 would be 15. A plain text field takes over from it.
struct Typing {
    std::array<char, 32> text{};  ///< of the size that ImGui began with
    std::string at_first;
    int frame = 0;  ///< in which its field was last there
};

/// Why the last typed text was not taken.
struct Refusal {
    ImGuiID field = 0;
    std::string text;
};

void show(Refusal& refusal) {
    ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y}, ImGuiCond_Always, {1, 1});
    ImGui::BeginTooltip();
    ImGui::TextColored(alarm_colour, "%s", refusal.text.c_str());
    ImGui::EndTooltip();
    if (ImGui::IsMouseClicked(0)) refusal = {};
}

/// What is typed counts when the field is left, and not at each key.
Change number_field(double& number, const std::string& unit, double step, float width) {
    static std::map<ImGuiID, Typing> typings;  // two, while Tab leads from one to the next
    static Refusal refusal;
    const ImGuiID id = ImGui::GetID("##number");
    std::erase_if(typings, [](const auto& entry) {
        return entry.second.frame < ImGui::GetFrameCount() - 1 || entry.second.frame > ImGui::GetFrameCount();
    });
    ImGui::SetNextItemWidth(width);
    if (const auto found = typings.find(id); found != typings.end()) {
        Typing& typing = found->second;
        typing.frame = ImGui::GetFrameCount();
        ImGui::InputText("##number", typing.text.data(), typing.text.size(), ImGuiInputTextFlags_AutoSelectAll);
        if (ImGui::IsItemActive()) return {};
        const std::string text = typing.text.data();
        const bool is_dropped =
            text.empty() || text == typing.at_first || ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape));
        typings.erase(found);
        try {
            if (!is_dropped) number = read_typed_number(text, unit);
            return {!is_dropped, true};
        } catch (const InputError& error) {
            refusal = {id, error.what()};
            return {false, true};
        }
    }

    const double rounded = std::round(number * 1e4) / 1e4 + 0.0;  // no -0
    double shown = rounded;
    const bool is_edited =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &shown, static_cast<float>(step), nullptr, nullptr,
                          ("%g " + unit).c_str(), ImGuiSliderFlags_NoRoundToFormat);
    const bool is_over = ImGui::IsItemDeactivated();
    if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput && !ImGui::IsMouseDown(0)) {
        Typing& typing = typings[id] = {.at_first = fmt::format("{:g}", rounded), .frame = ImGui::GetFrameCount()};
        typing.at_first.copy(typing.text.data(), typing.text.size() - 1);
        refusal = {};
        return {};
    }
    if (refusal.field == id) show(refusal);
    const bool is_dragged =
        is_edited && ImGui::IsMouseDragging(0) && std::isfinite(shown) && std::abs(shown - number) > 1e-9;
    if (is_dragged) number = std::round(shown * 1e3) / 1e3;
    return {is_dragged, is_over};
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
    const Change change = number_field(number, unit, step, -1);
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
        const Change one = number_field(numbers[i], unit, step, width);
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
