// What the user can ask for. Keys and the panel's buttons both come down to these.
#pragma once

namespace simrob::viewer {

enum class Action {
    quit,
    toggle_pause,
    step,
    slower,
    faster,
    follow,
    orbit,
    next_robot,
    toggle_beams,
    toggle_panel,
};

}  // namespace simrob::viewer
