// What floats over the scene: the outcome, hints, notices, the list of keys, and questions.
#include <fmt/format.h>

#include <locale>

#include "apps/viewer/advice.hpp"
#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

const ImVec4 plain_card{0.085F, 0.1F, 0.13F, 0.88F};
const ImVec4 solid_card{0.13F, 0.15F, 0.2F, 1};
const ImVec4 good_card{0.09F, 0.48F, 0.25F, 0.95F};
const ImVec4 bad_card{0.68F, 0.15F, 0.13F, 0.95F};

/// A point of the area, by shares of its width and height, and kept off its edges.
ImVec2 point_of(const Area& area, float across, float down) {
    const float margin = em(0.8F);
    return {static_cast<float>(area.left) + margin + across * (static_cast<float>(area.width) - 2 * margin),
            static_cast<float>(area.top) + margin + down * (static_cast<float>(area.height) - 2 * margin)};
}

float card_width(std::string_view text, const Area& scene) {
    return std::min(width_of_message(text) + 2 * ImGui::GetStyle().WindowPadding.x + 2,
                    static_cast<float>(scene.width) - em(1.6F));
}

void lay_out_line(const char* id, const std::string& text, const Area& scene, const ImVec2& corner,
                  const ImVec4& colour) {
    if (text.empty()) return;
    begin_card(id, point_of(scene, corner.x, corner.y), corner, card_width(text, scene), colour,
               ImGuiWindowFlags_NoInputs);
    write(text);
    ImGui::End();
}

/// Outcomes and verdicts are worded to follow a robot's name.
Ending as_sentences(Ending ending) {
    std::ranges::replace(ending.headline, '_', ' ');
    if (!ending.headline.empty()) ending.headline[0] = std::toupper(ending.headline[0], std::locale::classic());
    if (ending.detail.starts_with("it ")) ending.detail.replace(0, 2, "The robot");
    return ending;
}

/// Those of the chosen robot, on which a mark depends.
Ending with_metrics(Ending ending, const ViewModel& view_model) {
    if (view_model.robots().empty()) return ending;
    std::string list;
    for (const auto& [name, value] : view_model.source().task_metrics(view_model.chosen_robot())) {
        list += fmt::format("{}{} {}", list.empty() ? "Measured: " : ", ", name, value);
    }
    if (!list.empty()) ending.detail += (ending.detail.empty() ? "" : "\n") + list;
    return ending;
}

void lay_out_banner(const Ending& ending, const Area& scene, std::string_view hint) {
    begin_card("ending", point_of(scene, 0.5F, 0), {0.5F, 0},
               std::max({card_width(ending.detail, scene), card_width(hint, scene), em(19)}),
               ending.good ? good_card : bad_card, ImGuiWindowFlags_NoInputs);
    write_heading(ending.headline);
    if (!ending.detail.empty()) write_message(ending.detail);
    if (!hint.empty()) write(hint, {1, 1, 1, 0.75F});
    ImGui::End();
}

std::string hint_for_seat(const SeatControls& seat, const Presenter& presenter) {
    if (presenter.view_model.playback().ending()) return {};
    if (seat.avatar) return "You walk: W A S D, arrows or gamepad, or click where to go";
    if (presenter.driver.has_the_wheel) return "You drive: W A S D, arrows or gamepad. K hands back to the controller";
    if (seat.grant.robot) return "The controller drives. K takes over";
    return presenter.tab == Tab::people && seat.people.guides ? "Click where they should go. Esc ends it" : "";
}

/// What the user is in the middle of.
std::string hint_for(const Presenter& presenter) {
    if (presenter.seat) return hint_for_seat(*presenter.seat, presenter);
    if (!presenter.editor) return {};
    const Editor& editor = *presenter.editor;
    if (!editor.world.hint().empty()) return editor.world.hint();
    if (presenter.tab == Tab::people && editor.people.guides) return "Click where they should go. Esc ends it";
    if (editor.target().is_previewing()) return "The run is stopped while you edit. Press Space to start it";
    if (presenter.driver.is_waiting) return "The recording begins when you drive. Enter ends it";
    if (presenter.driver.has_the_wheel)
        return "You drive: W A S D, arrows or gamepad. Enter says done, and K hands back";
    const ViewModel& view_model = presenter.view_model;
    const bool has_own_code = presenter.bench && !view_model.robots().empty() &&
                              !presenter.bench->workbench.controller_source(view_model.chosen_robot()).empty();
    return has_own_code ? advice_during_run(view_model) : "";
}

std::string video_caption(const ViewModel& view_model) {
    const Snapshot& now = view_model.moment().snapshot;
    const std::string event = view_model.caption();
    const bool is_directed = view_model.camera().mode() == CameraMode::intelligent;
    const std::string what =
        is_directed || now.robots.empty() ? event : now.robots[view_model.chosen_robot()].report.state;
    return fmt::format("{:.1f} s{}{}", now.time, what.empty() ? "" : "   ", what);
}

void lay_out_help(const Presenter& presenter, const Area& scene) {
    begin_card("help", point_of(scene, 0.5F, 0.5F), {0.5F, 0.5F}, std::min(em(52), static_cast<float>(scene.width)),
               solid_card, 0);
    write_heading("Keys");
    ImGui::Columns(ImGui::GetWindowWidth() > em(46) ? 2 : 1, nullptr, false);
    const auto add = [](std::string_view key, std::string_view meaning) {
        const float left = ImGui::GetCursorPosX();
        write(key, accent_colour);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + em(6));
        write(meaning);
    };
    for (const Shortcut& shortcut : shortcuts) {
        if (shortcut.action == (presenter.seat ? Action::screenshot : Action::save) && !shortcut.shown.empty())
            ImGui::NextColumn();
        if (shortcut.shown.empty() || !presenter.allows(shortcut.action)) continue;
        add(shortcut.shown, shortcut.meaning);
    }
    add("Drag", presenter.seat ? "Turn the camera" : "Turn the camera, or edit");
    add("Right drag", "Pan");
    add("Wheel", "Zoom");
    ImGui::Columns();
    ImGui::End();
}

void lay_out_question(Presenter& presenter, const Area& scene) {
    Saver& saver = presenter.saver;
    const Saver::Question question = saver.question();
    const std::string id = fmt::format("question {}", static_cast<int>(question));
    begin_card(id.c_str(), point_of(scene, 0.5F, 0.4F), {0.5F, 0}, em(26), solid_card, 0);
    const float third = share_of_row(3);
    bool agrees = false;
    if (question == Saver::Question::file_name) {
        write_heading(saver.saves_robot() ? "Save the robot" : "Save the scenario");
        if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(0) && !ImGui::IsMouseReleased(0))
            ImGui::SetKeyboardFocusHere();
        agrees = text_field("##name", saver.file_name, "", -1);
        if (ImGui::IsItemDeactivated() && ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape))) saver.cancel();
        if (bool is_only = saver.saves_robot(); saver.can_save_robot() && ImGui::Checkbox("Only the robot", &is_only))
            saver.choose_robot_only(is_only);
        if (!saver.error.empty()) write(saver.error, alarm_colour);
        agrees = button("Save", third, true) || agrees;
    } else if (question == Saver::Question::overwrite) {
        write_heading("Replace the file?");
        write(saver.file_name + " exists. What it holds now, comments too, would be lost.");
        agrees = button("Replace", third);
    } else {
        write_heading("Save your edits first?");
        write("You have changes that are not saved in a file.");
        agrees = button("Save", third, true);
        ImGui::SameLine();
        if (button("Do not save", third)) saver.quit_anyway();
    }
    ImGui::SameLine();
    if (button("Cancel", third)) saver.cancel();
    if (agrees) presenter.agree();
    ImGui::End();
}

}  // namespace

void lay_out_cards(Presenter& presenter, const Area& scene, Medium medium) {
    const ViewModel& view_model = presenter.view_model;
    if (medium != Medium::window) {  // a run that was cut short for its picture has not failed, so there is no banner
        lay_out_line("caption", medium == Medium::film ? video_caption(view_model) : view_model.caption(), scene,
                     {0, 1}, plain_card);
        return;
    }
    const bool has_dialog = presenter.bench && presenter.bench->has_card();  // a banner or a hint could cover it
    if (const std::string error = view_model.source().renewal_error(); !error.empty() && !has_dialog) {
        lay_out_banner({false, "The saved file has a mistake", error}, scene,
                       "Fix it, and save the file again. Until then, you see the run from before");
    } else if (const std::optional<Ending> ending = view_model.playback().ending();
               ending && presenter.shows_banner() && !has_dialog) {
        lay_out_banner(with_metrics(as_sentences(*ending), view_model), scene,
                       advice_after(*ending, view_model) + "  (Esc hides this)");
    }
    const Notice& notice = presenter.notice;
    const std::string hint = hint_for(presenter);
    if (notice.seconds_left > 0) {
        lay_out_line("notice", notice.text, scene, {0, 1}, notice.is_bad ? bad_card : plain_card);
    } else if (!has_dialog) {
        lay_out_line("hint", hint.empty() ? view_model.caption() : hint, scene, {0, 1}, plain_card);
    }
    if (presenter.bench) lay_out_bench_card(presenter, *presenter.bench, scene);
    if (presenter.shows_help) lay_out_help(presenter, scene);
    if (presenter.saver.question() != Saver::Question::none) lay_out_question(presenter, scene);
}

}  // namespace simrob::host::viewer
