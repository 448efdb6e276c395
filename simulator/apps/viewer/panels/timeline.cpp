// A replay's whole length, to be scrubbed, with its bookmarks.
#include <fmt/format.h>

#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

void lay_out_jumps(ViewModel& view_model) {
    if (button("‹", em(1.7F), false, "The last state change, contact or edit: [")) view_model.go_to_bookmark(-1);
    ImGui::SameLine();
    if (button("›", em(1.7F), false, "The next state change, contact or edit: ]")) view_model.go_to_bookmark(1);
    ImGui::SameLine(0, em());
}

}  // namespace

void lay_out_timeline(ViewModel& view_model, const Area& area) {
    begin_area("timeline", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    lay_out_jumps(view_model);
    const double duration = std::max(view_model.source().seekable()->duration(), 1e-9);
    const std::string length = fmt::format("{:.1f} s", duration);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x - width_of(length) - em(1.2F), 1.0F),
                      ImGui::GetFrameHeight()};
    const auto x_at = [&](double time) { return corner.x + size.x * static_cast<float>(time / duration); };
    const float pointer = ImGui::GetIO().MousePos.x;

    ImGui::InvisibleButton("track", size);
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0) ||
        ImGui::IsItemDeactivated()) {
        view_model.playback().set_paused(true);
        view_model.seek(duration * std::clamp((pointer - corner.x) / size.x, 0.0F, 1.0F));
    }

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float middle = corner.y + size.y / 2;
    const float head = x_at(view_model.playback().time());
    canvas.AddRectFilled({corner.x, middle - em(0.2F)}, {corner.x + size.x, middle + em(0.2F)},
                         ImGui::GetColorU32({1, 1, 1, 0.16F}), em(0.2F));
    canvas.AddRectFilled({corner.x, middle - em(0.2F)}, {head, middle + em(0.2F)}, ImGui::GetColorU32(ImGuiCol_Header),
                         em(0.2F));
    const std::array colours{accent_colour, alarm_colour, edit_colour};
    std::array<float, 3> last_x{};  // of each kind; more than one to a pixel would show nothing more
    std::string pointed_at;
    for (const Bookmark& mark : view_model.bookmarks()) {
        const auto kind = static_cast<std::size_t>(mark.kind);
        const float x = std::round(x_at(mark.time));
        if (std::exchange(last_x.at(kind), x) == x) continue;
        const float reach = mark.kind == Bookmark::Kind::state ? em(0.45F) : em(0.8F);
        canvas.AddRectFilled({x - em(0.06F), middle - reach}, {x + em(0.06F), middle + reach},
                             ImGui::GetColorU32(colours.at(kind)));
        if (std::abs(x - pointer) < em(0.3F)) pointed_at = fmt::format("{:.2f} s: {}", mark.time, mark.label);
    }
    explain(pointed_at);
    canvas.AddCircleFilled({head, middle}, em(0.42F), ImGui::GetColorU32(text_colour));
    ImGui::SameLine(0, em());
    ImGui::AlignTextToFramePadding();
    write(length, muted_colour);
    ImGui::End();
}

}  // namespace simrob::host::viewer
