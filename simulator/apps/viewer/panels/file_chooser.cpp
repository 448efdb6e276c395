#include "apps/viewer/panels/file_chooser.hpp"

#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

/// Gives the name that was clicked, or "".
std::string lay_out_entries(const FolderBrowser& browser, float height) {
    std::string clicked;
    begin_well("entries", height);
    for (const FolderBrowser::Entry& entry : browser.entries()) {
        if (choice(entry.name + (entry.is_folder ? " /" : ""), false)) clicked = entry.name;
    }
    if (browser.entries().empty()) write("This folder has no files of the right type.", muted_colour);
    end_well();
    return clicked;
}

}  // namespace

std::optional<std::filesystem::path> lay_out_file_chooser(FileChooser& chooser, const Area& area) {
    begin_dialog("file chooser", area, em(34));
    write_heading(chooser.title);
    std::string name = button("Up", em(3), false, "Go to the folder above") ? ".." : "";
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    write(chooser.browser.folder().string(), muted_colour);
    const float height = std::clamp(static_cast<float>(area.height) - em(12), em(4), em(18));
    if (std::string clicked = lay_out_entries(chooser.browser, height); !clicked.empty()) name = std::move(clicked);

    bool is_entered = text_field("##path", chooser.typed, "or type a path, and press Enter", -1);
    if (!chooser.browser.error.empty()) write(chooser.browser.error, alarm_colour);
    const float third = share_of_row(3);
    is_entered = button("Open", third, true) || is_entered;
    ImGui::SameLine();
    if (button("Cancel", third)) chooser.is_cancelled = true;
    ImGui::End();

    if (is_entered) name = chooser.typed;
    if (name.empty()) return std::nullopt;
    std::optional<std::filesystem::path> file = chooser.browser.go_to(name);
    if (!file && chooser.browser.error.empty()) chooser.typed.clear();
    return file;
}

}  // namespace simrob::host::viewer
