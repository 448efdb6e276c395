// Who drives the chosen robot, with which parameters, and what controllers print.
#include "apps/viewer/editing/typed_number.hpp"
#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

void lay_out_file_buttons(Presenter& presenter, BenchControls& bench) {
    const std::filesystem::path source = bench.workbench.controller_source(presenter.view_model.chosen_robot());
    const float half = share_of_row(2);
    ImGui::BeginDisabled(source.empty());
    if (button("Edit the code", half, false, "Open " + source.string() + " in your text editor"))
        presenter.obey(Action::edit_controller);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Choose a file…", half, false, "Use a controller of your own: a Python file, or a compiled plugin")) {
        bench.close_card();
        bench.controller_chooser = {"Choose a controller",
                                    FolderBrowser(std::filesystem::current_path(), {".py", ".so", ".dll"})};
    }
}

std::optional<Edit> lay_out_choice(Editor& editor, const std::string& robot, const ControllerCard& card) {
    std::optional<Edit> change;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##controller", card.name.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string& name : editor.target().bundled_controllers()) {
            if (choice(name, name == card.name) && name != card.name) change = edit::ChooseController{robot, name};
        }
        ImGui::EndCombo();
    }
    write(card.summary, muted_colour);
    for (const ControllerCard::Param& param : card.params) {
        ImGui::PushID(param.name.c_str());
        ImGui::AlignTextToFramePadding();
        const std::string label = param.unit.empty() ? param.name : param.name + " (" + param.unit + ")";
        write(label);
        explain(param.help);
        ImGui::SameLine(std::max(em(10.5F), width_of(label) + em(1.2F)));
        const std::array key{robot, card.name, param.name};
        std::string& typed = editor.typed_params.try_emplace(key, param.typed).first->second;
        const bool is_given = text_field("##value", typed, param.fallback, -1) || ImGui::IsItemDeactivatedAfterEdit();
        if (is_given && param.is_one_number) typed = with_decimal_point(typed);
        if (is_given && typed != param.typed) change = edit::SetParam{robot, param.name, typed};
        if (typed == param.typed) editor.typed_params.erase(key);
        explain(param.help + ". A new value starts the run again.");
        if (!param.typed.empty() && !param.fallback.empty() && param.typed != param.fallback)
            write("The code's default is " + param.fallback + ". Empty the box to use it.", muted_colour);
        ImGui::PopID();
    }
    return change;
}

void lay_out_driving(Presenter& presenter, const EditTarget& target) {
    Teleop& driver = presenter.driver;
    write_section("By hand");
    const float half = share_of_row(2);
    if (button("Drive", half, driver.has_the_wheel, "With W A S D, the arrows or a gamepad: K"))
        presenter.obey(Action::toggle_driving);
    ImGui::SameLine();
    if (button("Demonstrate", half, driver.demonstrates,
               "Start again, drive, and record each run for `simrob train`: Ctrl R")) {
        presenter.obey(Action::toggle_demonstrating);
    }
    auto percent = static_cast<float>(100 * driver.pace);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##pace", &percent, 5, 100, "%.0f%% of top speed", ImGuiSliderFlags_AlwaysClamp))
        driver.pace = percent / 100;
    if (const std::string file = target.recording_file(); !file.empty()) write_row("recording", file, alarm_colour);
}

void lay_out_output(const PlaybackSource& source) {
    write_section("Output");
    begin_well("output", std::max(ImGui::GetContentRegionAvail().y, em(6)));
    const std::optional<std::string> printed = source.printed();
    if (printed && !printed->empty()) {
        write_message(*printed);
    } else {
        write(printed ? "What a controller prints appears here." : "It goes to the terminal.", muted_colour);
    }
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    end_well();
}

}  // namespace

void lay_out_controller_tab(Presenter& presenter, Editor& editor) {
    ViewModel& view_model = presenter.view_model;
    const std::string robot = view_model.robots()[view_model.chosen_robot()]->name;
    if (const auto change = lay_out_choice(editor, robot, editor.target().controller(view_model.chosen_robot()))) {
        editor.apply_once(*change);
        view_model.catch_up();
    }
    if (presenter.bench) lay_out_file_buttons(presenter, *presenter.bench);
    lay_out_driving(presenter, editor.target());
    lay_out_output(view_model.source());
}

}  // namespace simrob::host::viewer
