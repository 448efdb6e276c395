// The panel, the key hints and the banner at the end, through ImGui.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/snapshot.hpp"
#include "viewer/action.hpp"
#include "viewer/viewer.hpp"
#include "viewer/window.hpp"

namespace simrob::viewer {

/// All that the panel shows.
struct PanelContent {
    bool visible = true;  ///< the banner shows regardless
    std::string title;
    double time = 0;
    bool is_live = false;
    bool paused = false;
    double speed = 1;
    double frame_rate = 0;  ///< 0 if there is none to speak of
    bool following = true;
    bool beams = true;
    std::optional<Ending> ending;

    std::size_t robot_count = 0;
    std::size_t robot_index = 0;
    std::string robot_name;
    const RobotModel* model = nullptr;
    const RobotSnapshot* robot = nullptr;  ///< null without robots
};

/// Sets ImGui's fonts and style. Call it once, before the fonts become a texture.
void style_panel();

/// Lays out one frame, for the renderer to draw. Returns what the user clicked.
std::vector<Action> lay_out_panel(const PanelContent& content, PixelSize picture);

}  // namespace simrob::viewer
