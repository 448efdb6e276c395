// The tools that build a world, and the grid. The task and the selection have files of their own.
#include "apps/viewer/editing/plan_view.hpp"
#include "apps/viewer/panels/build_sections.hpp"
#include "apps/viewer/panels/panels.hpp"

namespace simrob::host::viewer {
namespace {

void lay_out_pen_button(Editor& editor, ViewModel& view_model, Polyline::Kind kind, const char* label, float width,
                        std::string_view help) {
    const bool is_chosen = editor.world.pen.is_drawing() && editor.world.pen.polyline().kind == kind;
    if (button(label, width, is_chosen, help)) is_chosen ? editor.world.stop() : editor.begin_drawing(kind, view_model);
}

void lay_out_shape_button(WorldTool& tool, Shape::Kind kind, const char* label, float width) {
    const bool is_chosen = tool.adding == kind;
    if (!button(label, width, is_chosen)) return;
    tool.stop();
    if (!is_chosen) tool.adding = kind;
}

void lay_out_robot_button(Editor& editor, float width) {
    if (button("Robot…", width, false, "Add one of the bundled robots")) ImGui::OpenPopup("robots");
    if (!ImGui::BeginPopup("robots")) return;
    ImGui::Dummy({em(9), 0});
    for (const std::string& model : editor.target().bundled_robots()) {
        if (!choice(model, false)) continue;
        editor.world.stop();
        editor.world.importing = {FileContent::robot, model};
    }
    ImGui::EndPopup();
}

void lay_out_adding(Editor& editor, ViewModel& view_model) {
    write_section("");
    const float third = share_of_row(3);
    lay_out_pen_button(editor, view_model, Polyline::Kind::wall, "Wall", third, "Click one corner after another");
    ImGui::SameLine();
    lay_out_pen_button(editor, view_model, Polyline::Kind::line, "Floor line", third,
                       "A painted line for line sensors");
    ImGui::SameLine();
    lay_out_robot_button(editor, third);
    lay_out_shape_button(editor.world, Shape::Kind::box, "Box", third);
    ImGui::SameLine();
    lay_out_shape_button(editor.world, Shape::Kind::cylinder, "Cylinder", third);
    ImGui::SameLine();
    lay_out_shape_button(editor.world, Shape::Kind::sphere, "Sphere", third);
    lay_out_pen_button(editor, view_model, Polyline::Kind::person, "Person", 0.9F * third,
                       "Click the start, then the route");
    ImGui::SameLine();
    lay_out_pen_button(editor, view_model, Polyline::Kind::place, "Place", 0.9F * third,
                       "An area for people, such as a shop");
    ImGui::SameLine();
    if (button("Add a file…", -1, false, "A mesh, a map or a robot. You can also drop the file on the window"))
        editor.begin_choosing_file();
}

void lay_out_grid(Grid& grid, ViewModel& view_model) {
    ImGui::Checkbox("Snap to grid", &grid.is_on);
    explain("Points and sizes snap to the grid, and headings to 15°.");
    ImGui::SameLine();
    if (double spacing = grid.spacing; number_row("", "m", spacing, 0.002).has_happened)
        grid.spacing = std::clamp(spacing, 0.001, 100.0);
    explain("The distance between the lines of the grid.");
    const bool is_above = is_plan_view(view_model.camera());
    if (!button("View from above", -1, is_above, "Drag the floor to move the view, and zoom with the wheel")) return;
    if (!is_above) return show_plan_view(view_model.camera(), view_model.site());
    view_model.robots().empty() ? view_model.camera().stand_back() : view_model.set_camera(CameraMode::follow);
}

void carry_out(const EditRequest& request, Editor& editor, ViewModel& view_model) {
    if (request.change) editor.apply(*request.change);
    if (request.is_over) editor.end_gesture();
    view_model.catch_up();
}

void lay_out_file_question(Editor& editor, ViewModel& view_model) {
    if (!editor.file_chooser) return;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const std::optional<std::filesystem::path> file =
        lay_out_file_chooser(*editor.file_chooser, {0, 0, static_cast<int>(size.x), static_cast<int>(size.y)});
    if (file || editor.file_chooser->is_cancelled) editor.file_chooser.reset();
    if (file) editor.add_file(*file, view_model);
}

}  // namespace

void lay_out_world_tab(Presenter& presenter, Editor& editor) {
    ViewModel& view_model = presenter.view_model;
    lay_out_undo_and_save(presenter, "Save");
    lay_out_adding(editor, view_model);
    lay_out_grid(editor.world.grid, view_model);
    carry_out(lay_out_task_section(editor, view_model), editor, view_model);
    carry_out(lay_out_selection(editor, view_model), editor, view_model);
    lay_out_file_question(editor, view_model);
    editor.is_typing = ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
    if (const std::string text = editor.world.pen.is_drawing() ? editor.world.pen.measurement() : ""; !text.empty())
        ImGui::SetTooltip("%s", text.c_str());
}

}  // namespace simrob::host::viewer
