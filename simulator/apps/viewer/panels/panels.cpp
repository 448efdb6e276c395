#include "apps/viewer/panels/panels.hpp"

#include <fmt/format.h>

#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

void lay_out_tab_buttons(Presenter& presenter) {
    constexpr std::array labels{"Robot", "Controller", "World", "Sensors", "People"};
    std::vector<std::size_t> shown;
    float text = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (!presenter.has_tab(static_cast<Tab>(i))) continue;
        shown.push_back(i);
        text += width_of(labels.at(i));
    }
    // Five do not fit in one row.
    const bool has_second_row = shown.size() == labels.size();
    const int count = static_cast<int>(shown.size()) - (has_second_row ? 1 : 0);
    const float padding =
        share_of_row(count) - (text - (has_second_row ? width_of(labels.back()) : 0)) / static_cast<float>(count);
    for (const std::size_t i : shown) {
        const bool is_below = has_second_row && i == shown.back();
        if (i != shown.front() && !is_below) ImGui::SameLine();
        if (button(labels.at(i), is_below ? -1 : width_of(labels.at(i)) + padding,
                   presenter.tab == static_cast<Tab>(i))) {
            presenter.obey(static_cast<Action>(static_cast<std::size_t>(Action::robot_tab) + i));
        }
    }
    ImGui::Spacing();
}

void lay_out_seat(Presenter& presenter, SeatControls& seat) {
    if (seat.grant.person) return lay_out_avatar(presenter.view_model, *seat.grant.person);
    if (presenter.tab != Tab::people) return lay_out_robot_tab(presenter);
    if (const std::optional<Intervention> wish = lay_out_population(presenter.view_model, seat.people))
        seat.participant.intervene(*wish);
}

void lay_out_side(Presenter& presenter, const Area& area) {
    begin_area("side", area);
    if (presenter.seat) lay_out_guests(*presenter.seat);
    if (presenter.editor || presenter.has_tab(Tab::people)) lay_out_tab_buttons(presenter);
    ImGui::PushID(static_cast<int>(presenter.tab));
    if (presenter.seat) {
        lay_out_seat(presenter, *presenter.seat);
    } else if (presenter.tab == Tab::robot || !presenter.editor || !presenter.has_tab(presenter.tab)) {
        lay_out_robot_tab(presenter);
    } else if (presenter.tab == Tab::controller) {
        lay_out_controller_tab(presenter, *presenter.editor);
    } else if (presenter.tab == Tab::people) {
        lay_out_people_tab(presenter, *presenter.editor);
    } else if (presenter.tab == Tab::world) {
        lay_out_world_tab(presenter, *presenter.editor);
    } else {
        lay_out_sensors_tab(presenter, *presenter.editor);
    }
    ImGui::PopID();
    ImGui::End();
}

}  // namespace

void lay_out_panels(Presenter& presenter, const Layout& layout, Medium medium, double frame_rate) {
    ImGui::GetIO().DisplaySize = {static_cast<float>(layout.size.width), static_cast<float>(layout.size.height)};
    ImGui::NewFrame();
    if (!presenter.has_open_menu && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::SetWindowFocus(nullptr);
    if (layout.bar.height > 0) {
        ImGui::BeginDisabled(presenter.saver.question() != Saver::Question::none);
        lay_out_bar(presenter, layout.bar, frame_rate);
        lay_out_side(presenter, layout.side);
        if (layout.plots.height > 0) lay_out_plots(presenter.view_model, layout.plots);
        if (layout.timeline.height > 0) lay_out_timeline(presenter, layout.timeline);
        ImGui::EndDisabled();
    }
    if (presenter.shows_images) lay_out_camera_card(presenter.view_model, layout.scene);
    if (presenter.shows_panels && presenter.shows_legend) lay_out_legend(presenter.legend, layout.scene);
    lay_out_cards(presenter, layout.scene, medium);
    presenter.has_open_menu = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::EndFrame();
    presenter.view_model.catch_up();
}

void lay_out_undo_and_save(Presenter& presenter, const char* save_label) {
    const float fifth = share_of_row(5) * 1.1F;
    if (button("Undo", fifth, false, "Ctrl Z")) presenter.obey(Action::undo);
    ImGui::SameLine();
    if (button("Redo", fifth, false, "Ctrl Y")) presenter.obey(Action::redo);
    ImGui::SameLine();
    const bool always_asks = presenter.tab == Tab::sensors;
    if (button(save_label, always_asks ? -1 : fifth, presenter.has_unsaved_edits(), "Ctrl S"))
        presenter.obey(Action::save);
    if (always_asks) return;
    ImGui::SameLine();
    if (button("Save as…", -1)) presenter.obey(Action::save_as);
}

std::string reading_text(double value, std::string_view unit) {
    if (!unit.empty() && std::isfinite(value)) return fmt::format("{} {}", reading_text(value), unit);
    if (std::isnan(value)) return "nan";
    if (std::isinf(value)) return value > 0 ? "inf" : "-inf";
    if (std::abs(value) >= 1e9 || std::abs(value) < 5e-4)
        return std::abs(value) < 1 ? "0" : fmt::format("{:.3g}", value);
    const bool is_whole = value == std::round(value) || std::abs(value) >= 1e4;
    return fmt::format("{:.{}f}", value, is_whole ? 0 : 3);
}

}  // namespace simrob::host::viewer
