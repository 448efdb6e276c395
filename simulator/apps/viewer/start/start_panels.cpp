#include "apps/viewer/start/start_panels.hpp"

#include <fmt/format.h>

#include "apps/viewer/graphics/panel_texture.hpp"
#include "apps/viewer/panels/widgets.hpp"
#include "io/files/file_source.hpp"
#include "runtime/platform/desktop/desktop.hpp"

namespace simrob::host::viewer {

void StartPanels::lay_out(PixelSize size) {
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    ImGui::NewFrame();
    const int side_width = std::min(static_cast<int>(em(17)), size.width / 3);
    ImGui::BeginDisabled(screen_.has_card());
    lay_out_side({0, 0, side_width, size.height});
    lay_out_shelf({side_width, 0, size.width - side_width, size.height});
    ImGui::EndDisabled();
    lay_out_card({0, 0, size.width, size.height});
    ImGui::EndFrame();
}

void StartPanels::lay_out_side(const Area& area) {
    begin_area("start", area);
    write_heading("SimRob");
    write("A simulator for learning mobile robotics", muted_colour);
    ImGui::Dummy({0, em(0.5F)});
    if (button("New world…", -1, true, "An empty floor, a robot, and a Python controller to start from"))
        screen_.ask_for_world();
    if (button("Open…", -1, false,
               "A scenario, a recording, a mesh or a map. You can also drop the file on this window"))
        screen_.ask_for_file();
    if (button("Manual", -1, false, "Opens in your web browser") && !open_on_desktop(screen_.menu.manual)) {
        screen_.menu.file_at_fault.clear();
        screen_.error = "No web browser was found. The manual is at " + screen_.menu.manual.string();
    }
    write_section("Recent files");
    if (screen_.menu.recent_files.empty()) write("The files that you open will be listed here.", muted_colour);
    for (const std::filesystem::path& file : screen_.menu.recent_files) {
        ImGui::PushID(file.string().c_str());
        if (choice((file.parent_path().filename() / file.filename()).string(), false)) screen_.open_file(file);
        explain(file.string());
        ImGui::PopID();
    }
    ImGui::End();
}

void StartPanels::lay_out_shelf(const Area& area) {
    using Shelf = StartMenu::Shelf;
    begin_area("shelf", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (button("Examples", em(8), screen_.menu.shelf == Shelf::scenarios)) screen_.menu.shelf = Shelf::scenarios;
    ImGui::SameLine();
    if (button("Course labs", em(8), screen_.menu.shelf == Shelf::assignments)) screen_.menu.shelf = Shelf::assignments;
    ImGui::SameLine(0, em());
    text_field("##search", screen_.search, "Search", std::min(em(14), ImGui::GetContentRegionAvail().x));
    const bool has_labs = screen_.menu.shelf == Shelf::assignments;
    write(has_labs
              ? "Click a lab to get your own copy. It has a hand-out and a starter controller, and it marks your work."
              : "Click an example to watch it run.",
          muted_colour);

    ImGui::BeginChild(has_labs ? "labs" : "examples", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const int columns = std::max(static_cast<int>(ImGui::GetContentRegionAvail().x / em(14.5F)), 1);
    const float width = share_of_row(columns);
    int count = 0;
    for (const StartItem* item : screen_.items()) {
        if (count++ % columns != 0) ImGui::SameLine();
        const std::string number = has_labs ? fmt::format("{}. ", item - screen_.menu.assignments.data() + 1) : "";
        if (lay_out_tile(*item, number + item->name, width)) screen_.choose(*item);
    }
    if (count == 0) write("Nothing matches your search.", muted_colour);
    ImGui::EndChild();
    ImGui::End();
}

bool StartPanels::lay_out_tile(const StartItem& item, const std::string& title, float width) {
    const float lines = screen_.menu.shelf == StartMenu::Shelf::scenarios ? 4 : 3;
    const float margin = em(0.4F);
    const ImVec2 picture_size{width - 2 * margin, (width - 2 * margin) * 9 / 16};
    const ImVec2 corner{ImGui::GetCursorScreenPos().x + margin, ImGui::GetCursorScreenPos().y + margin};
    ImGui::PushID(item.name.c_str());
    const bool is_clicked = ImGui::Button("##tile", {width, picture_size.y + em(2.3F + lines)});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return is_clicked;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 picture_end{corner.x + picture_size.x, corner.y + picture_size.y};
    if (const std::optional<ImTextureID> picture = picture_of(item))
        canvas.AddImage(*picture, corner, picture_end, {0, 0}, {1, 1}, ImGui::GetColorU32({1, 1, 1, 1}));
    const float top = picture_end.y + em(0.3F);
    canvas.PushClipRect({corner.x, top}, {picture_end.x, top + em(1.3F + lines)}, true);
    canvas.AddText({corner.x, top}, ImGui::GetColorU32(accent_colour), title.c_str());
    canvas.AddText(nullptr, 0, {corner.x, top + em(1.3F)}, ImGui::GetColorU32(text_colour), item.summary.c_str(),
                   nullptr, picture_size.x);
    canvas.PopClipRect();
    if (ImGui::CalcTextSize(item.summary.c_str(), nullptr, false, picture_size.x).y > em(lines)) explain(item.summary);
    return is_clicked;
}

std::optional<ImTextureID> StartPanels::picture_of(const StartItem& item) {
    const auto [known, is_new] = pictures_.try_emplace(item.picture);
    if (DiskFiles disk; is_new && disk.exists(item.picture)) {
        if (const std::optional<Image> image = decode_image(disk.read(item.picture, {})))
            known->second = upload_panel_texture(pictures_.size(), *image);
    }
    return known->second;
}

void StartPanels::lay_out_new_folder(StartScreen::NewFolder& question, const Area& area) {
    const StartItem* lab = question.assignment;
    begin_dialog("new folder", area, em(34));
    write_heading(lab != nullptr ? "Lab: " + lab->name : "New world");
    write(lab != nullptr ? lab->summary : "You get an empty floor, a robot, and a Python controller to start from.");
    if (lab == nullptr) {
        write_section("Robot");
        const std::vector<StartItem>& robots = screen_.menu.robots;
        for (std::size_t i = 0; i < robots.size(); ++i) {
            if (i > 0) ImGui::SameLine();
            if (button(robots[i].name.c_str(), 0, i == question.robot)) question.robot = i;
        }
        write(robots.at(question.robot).summary, muted_colour);
    }
    write_section("Folder for your files");
    bool creates = text_field("##folder", question.folder, "a name, or a full path", -1);
    write(screen_.chosen_folder().string(), muted_colour);
    std::error_code ignored;
    const bool is_begun = lab != nullptr && exists(screen_.chosen_folder() / "assignment.yaml", ignored);
    if (is_begun) write("You have started this lab before. Your work there is kept.");
    const float third = share_of_row(3);
    creates = button(is_begun ? "Continue###create" : "Create###create", third, true) || creates;
    ImGui::SameLine();
    if (button("Cancel", third)) screen_.obey(Action::cancel);
    ImGui::End();
    if (creates) screen_.create();
}

void StartPanels::lay_out_card(const Area& area) {
    if (!screen_.error.empty()) {
        begin_dialog("error", area, std::clamp(width_of_message(screen_.error) + em(2), em(24), em(56)));
        write_heading("This did not open");
        write_message(screen_.error, alarm_colour);
        if (!screen_.menu.file_at_fault.empty()) write("Fix the mistake and save the file. SimRob then tries again.");
        if (button("Close", em(7), true)) screen_.error.clear();
        if (const std::filesystem::path& file = screen_.menu.file_at_fault; !file.empty()) {
            ImGui::SameLine();
            if (button("Edit the file", em(9), false, file.string())) open_in_text_editor(file);
        }
        ImGui::End();
    } else if (screen_.new_folder) {
        lay_out_new_folder(*screen_.new_folder, area);
    } else if (screen_.chooser) {
        const std::optional<std::filesystem::path> file = lay_out_file_chooser(*screen_.chooser, area);
        if (screen_.chooser->is_cancelled) screen_.chooser.reset();
        if (file) screen_.open_file(*file);
    }
}

}  // namespace simrob::host::viewer
