// The start screen, through ImGui.
#pragma once

#include <imgui.h>

#include <map>

#include "apps/viewer/start/start_screen.hpp"

namespace simrob::host::viewer {

/// It must not outlive the Renderer, which has its pictures.
class StartPanels {
public:
    explicit StartPanels(StartScreen& screen) : screen_(screen) {}

    /// One frame.
    void lay_out(PixelSize size);

private:
    void lay_out_side(const Area& area);
    void lay_out_shelf(const Area& area);
    /// Returns whether it was clicked.
    bool lay_out_tile(const StartItem& item, const std::string& title, float width);
    void lay_out_new_folder(StartScreen::NewFolder& question, const Area& area);
    void lay_out_card(const Area& area);
    /// Each is read when it first comes into view. None if it cannot be.
    std::optional<ImTextureID> picture_of(const StartItem& item);

    StartScreen& screen_;
    std::map<std::filesystem::path, std::optional<ImTextureID>> pictures_;
};

}  // namespace simrob::host::viewer
