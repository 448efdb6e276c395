// The bar along the top: time, pace and camera.
#include <fmt/format.h>

#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

class BarButtons {
public:
    explicit BarButtons(Presenter& presenter) : presenter_(presenter) {}

    void add(const char* label, Action action, const char* help, bool is_chosen = false, float width = 0) {
        if (button(label, width, is_chosen, help)) presenter_.obey(action);
        ImGui::SameLine();
    }

    /// In the middle of a place of its own, so that nothing jumps as it changes.
    static void add_text(const std::string& text, float width, const ImVec4& colour = text_colour) {
        const float left = ImGui::GetCursorPosX();
        ImGui::SetCursorPosX(left + std::max(width - width_of(text), 0.0F) / 2);
        ImGui::AlignTextToFramePadding();
        ImGui::PushStyleColor(ImGuiCol_Text, colour);
        ImGui::TextUnformatted(text.c_str());
        ImGui::PopStyleColor();
        ImGui::SameLine(left + std::max(width, width_of(text)) + ImGui::GetStyle().ItemSpacing.x);
    }

private:
    Presenter& presenter_;
};

void add_pace_buttons(Presenter& presenter, BarButtons& bar) {
    const Playback& playback = presenter.view_model.playback();
    const bool is_previewing = presenter.editor && presenter.editor->target().is_previewing();
    ImGui::BeginDisabled(playback.ending().has_value());
    if (playback.is_live()) {
        bar.add("Stop the robot", Action::toggle_pause, "Space");
    } else {
        const bool stands = playback.paused() || is_previewing;
        bar.add(stands ? "Play###pause" : "Pause###pause", Action::toggle_pause, "Space", stands, em(4));
        bar.add("Step", Action::step, "Go forward by one call of the controller (a tick): Right");
    }
    ImGui::EndDisabled();
    if (playback.is_live()) return;
    bar.add("Restart", Action::restart, "Start the run again: R");
    if (presenter.editor)
        bar.add("Next seed", Action::next_seed,
                "The seed is a number that picks the random values and the noise. Start again with the next one: N");
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.6F));
    bar.add("−", Action::slower, "Slower: -", false, em(1.7F));
    BarButtons::add_text(std::isinf(playback.speed()) ? "fastest" : fmt::format("{:g}×", playback.speed()), em(3.4F));
    bar.add("+", Action::faster, "Faster: +", false, em(1.7F));
}

void add_camera_buttons(const Presenter& presenter, BarButtons& bar, bool has_room) {
    struct Entry {
        const char* label;
        const char* key;
    };
    constexpr auto entries =
        std::to_array<Entry>({{"Follow", "F"}, {"Orbit", "O"}, {"Top", "T"}, {"On board", "C"}, {"Events", "I"}});
    const bool has_events = !presenter.view_model.source().world().camera_events.empty();
    for (std::size_t i = 0; i < entries.size() - (has_events ? 0 : 1); ++i) {
        const auto [label, key] = entries.at(i);
        bar.add(has_room ? label : key, static_cast<Action>(static_cast<std::size_t>(Action::follow) + i),
                fmt::format("{} camera: {}", label, key).c_str(),
                presenter.view_model.camera().mode() == static_cast<CameraMode>(i));
    }
}

}  // namespace

void lay_out_bar(Presenter& presenter, const Area& area, double frame_rate) {
    begin_area("bar", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const float width = ImGui::GetWindowWidth();
    BarButtons bar(presenter);
    if (!presenter.seat) add_pace_buttons(presenter, bar);
    BarButtons::add_text(fmt::format("{:.2f} s", presenter.view_model.playback().time()), em(5.5F), accent_colour);
    if (const Population& population = presenter.view_model.source().world().population; !population.is_empty())
        BarButtons::add_text(clock_text(population.clock + presenter.view_model.playback().time()), em(3),
                             muted_colour);
    add_camera_buttons(presenter, bar, width > em(64));

    const bool has_home = presenter.allows(Action::start_screen);
    const float home_width = em(presenter.is_visit ? 9.4F : 3.9F);
    const float help_left = width - em(4.2F) - (has_home ? home_width + em(0.3F) : 0);
    const std::string title =
        presenter.has_unsaved_edits() ? "Not saved: Ctrl S" : presenter.view_model.source().title();
    const std::string rate = frame_rate > 0 ? fmt::format("{:.0f} frames/s", frame_rate) : "";
    const float room = help_left - ImGui::GetCursorPosX() - em(7);
    const bool fits_both = room > width_of(title) + em();
    if (room + em(6) > width_of(title)) BarButtons::add_text(title, fits_both ? room : room + em(6));
    if (fits_both) {
        ImGui::SetCursorPosX(help_left - em(6.8F));
        BarButtons::add_text(rate, em(6.4F), muted_colour);
    }
    ImGui::SetCursorPosX(std::max(help_left, ImGui::GetCursorPosX()));
    if (presenter.is_visit) {
        bar.add("Back to my world", Action::start_screen, "Your world and its results are still there", true,
                home_width);
    } else if (has_home) {
        bar.add("Home", Action::start_screen, "Go to the start screen", false, home_width);
    }
    bar.add("Keys", Action::toggle_help, "F1", presenter.shows_help, em(3.45F));
    ImGui::End();
}

}  // namespace simrob::host::viewer
