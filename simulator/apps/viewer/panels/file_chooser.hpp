// A card that asks for a file.
#pragma once

#include "apps/viewer/folder_browser.hpp"
#include "apps/viewer/layout.hpp"

namespace simrob::host::viewer {

/// Keep it for as long as it is open. It holds nothing of ImGui's.
struct FileChooser {
    std::string title;
    FolderBrowser browser;
    std::string typed = {};
    bool is_cancelled = false;
};

/// In the middle of the area. Gives the file that was chosen in this frame.
std::optional<std::filesystem::path> lay_out_file_chooser(FileChooser& chooser, const Area& area);

}  // namespace simrob::host::viewer
