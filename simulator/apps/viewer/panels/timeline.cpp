// The bar along the bottom: the run so far, to be scrubbed, with its bookmarks; and what can be made of the run.
#include <fmt/format.h>

#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

struct BenchButton {
    const char* label;
    Action action;
    const char* help;
};

std::vector<BenchButton> bench_buttons(const Presenter& presenter) {
    std::vector<BenchButton> buttons{
        {"Video", Action::film, "Save this run as an MP4 video, with the camera that you have now"}};
    if (!presenter.bench) return buttons;
    const BenchButton handout{"Hand-out", Action::show_handout, "Read what this lab asks you to do"};
    const Workbench& workbench = presenter.bench->workbench;
    buttons.insert(buttons.begin(), {"Record", Action::record,
                                     "Start again, and save the run in a file. Open that file later to replay it"});
    if (presenter.view_model.robots().empty()) return buttons;
    if (presenter.is_visit) {  // a mark that was made here would be lost on the way back
        buttons.push_back(
            {"Results", Action::start_screen, "Go back to your world and its results. There you can mark again"});
        if (workbench.handout()) buttons.push_back(handout);
        return buttons;
    }
    buttons.push_back({"100 seeds", Action::try_seeds,
                       "Run this scenario 100 times, with other random values each time, and list the failures"});
    buttons.push_back({"Mark", Action::mark, "Get a practice mark for your Python controller"});
    if (workbench.job())  // first, so that the others stay where they are
        buttons.insert(buttons.begin(), {"Results", Action::show_results, "Show the last results again"});
    if (workbench.handout()) buttons.push_back(handout);
    return buttons;
}

void lay_out_jumps(Presenter& presenter) {
    const auto add = [&](const char* label, Action action, const char* help, float width) {
        if (button(label, width, false, help)) presenter.obey(action);
        ImGui::SameLine();
    };
    add("Replay", Action::replay, "Watch again what has happened: 0", 0);
    add("Back", Action::tick_back, "One control tick back: Left", 0);
    add("‹", Action::last_bookmark, "Go to the previous mark on the timeline: [", em(1.7F));
    add("›", Action::next_bookmark, "Go to the next mark on the timeline: ]", em(1.7F));
    ImGui::SameLine(0, em());
}

void lay_out_track(ViewModel& view_model, float width) {
    const auto [start, end] = view_model.seekable_span().value_or(std::pair(0.0, 0.0));
    const double duration = std::max(end - start, 1e-9);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(width - em(6), 1.0F), ImGui::GetFrameHeight()};
    const auto x_at = [&, from = start](double time) {
        return corner.x + size.x * static_cast<float>((time - from) / duration);
    };
    const float pointer = ImGui::GetIO().MousePos.x;

    const float knob = em(0.42F);  // its radius; it stands out over either end
    ImGui::SetCursorScreenPos({corner.x - knob, corner.y});
    ImGui::InvisibleButton("track", {size.x + 2 * knob, size.y});
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0) ||
        ImGui::IsItemDeactivated()) {
        view_model.playback().set_paused(true);
        view_model.seek(start + duration * std::clamp((pointer - corner.x) / size.x, 0.0F, 1.0F));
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
    std::string pointed_at = "Drag to look back. Marks: blue for a new state, red for a contact, yellow for an edit.";
    for (const Bookmark& mark : view_model.bookmarks()) {
        const auto kind = static_cast<std::size_t>(mark.kind);
        const float x = std::round(x_at(mark.time));
        if (mark.time < start || std::exchange(last_x.at(kind), x) == x) continue;
        const float reach = mark.kind == Bookmark::Kind::state ? em(0.45F) : em(0.8F);
        canvas.AddRectFilled({x - em(0.06F), middle - reach}, {x + em(0.06F), middle + reach},
                             ImGui::GetColorU32(colours.at(kind)));
        if (std::abs(x - pointer) < em(0.3F)) pointed_at = fmt::format("{:.2f} s: {}", mark.time, mark.label);
    }
    explain(pointed_at);
    canvas.AddCircleFilled({head, middle}, knob, ImGui::GetColorU32(text_colour));
    ImGui::SameLine(0, em() - knob);
    ImGui::AlignTextToFramePadding();
    write(fmt::format("{:.1f} s", end), muted_colour);
}

}  // namespace

void lay_out_timeline(Presenter& presenter, const Area& area) {
    begin_area("timeline", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const std::vector<BenchButton> buttons = bench_buttons(presenter);
    const ImGuiStyle& style = ImGui::GetStyle();
    float left = ImGui::GetWindowContentRegionMax().x + style.ItemSpacing.x;
    for (const BenchButton& one : buttons) {
        left -= width_of(one.label) + 2 * style.FramePadding.x + style.ItemSpacing.x;
    }
    lay_out_jumps(presenter);
    if (const float room = left - ImGui::GetCursorPosX(); room > em(7)) lay_out_track(presenter.view_model, room);
    ImGui::SameLine(left);
    const bool is_recording = presenter.editor && !presenter.editor->target().recording_file().empty() &&
                              !presenter.view_model.source().ending();
    for (const auto& [label, action, help] : buttons) {
        if (button(label, 0, action == Action::record && is_recording, help)) presenter.obey(action);
        ImGui::SameLine();
    }
    ImGui::End();
}

}  // namespace simrob::host::viewer
