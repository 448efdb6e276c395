// What the user does, and the keys for it. Keys and buttons both come down to actions.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace simrob::host::viewer {

enum class Action {
    quit,
    cancel,
    confirm,
    toggle_help,
    toggle_pause,
    step,
    tick_forward,
    tick_back,
    slower,
    faster,
    restart,
    replay,
    next_seed,
    next_bookmark,
    last_bookmark,
    follow,
    orbit,
    top,
    on_board,
    intelligent,
    next_robot,
    toggle_beams,
    toggle_trails,
    toggle_images,
    toggle_panels,
    robot_tab,
    controller_tab,
    world_tab,
    sensors_tab,
    people_tab,
    toggle_driving,
    toggle_demonstrating,
    remove,
    duplicate,
    undo,
    redo,
    save,
    save_as,
    screenshot,
    toggle_legend,
    start_screen,
    record,
    film,
    try_seeds,
    mark,
    show_handout,
    show_results,
    edit_controller,
};

struct Shortcut {
    std::string_view key;  ///< as SDL names it
    Action action;
    std::string_view shown = {};  ///< in the help, if it begins a line there
    std::string_view meaning = {};
    bool with_control = false;

    bool repeats() const {
        return action == Action::step || action == Action::tick_forward || action == Action::tick_back;
    }
};

// clang-format off
inline constexpr auto shortcuts = std::to_array<Shortcut>({
    {"Space", Action::toggle_pause, "Space", "Pause or play; stop a real robot"},
    {".", Action::step, ". or Right", "One tick forward"}, {"Right", Action::tick_forward},
    {"Left", Action::tick_back, "Left", "One tick back"},
    {"-", Action::slower, "-  +", "Slower, faster"}, {"Keypad -", Action::slower},
    {"+", Action::faster}, {"=", Action::faster}, {"Keypad +", Action::faster},
    {"R", Action::restart, "R", "Start again"},
    {"0", Action::replay, "0", "Replay what has happened"},
    {"N", Action::next_seed, "N", "Start again with the next seed"},
    {"[", Action::last_bookmark, "[  ]", "Previous or next timeline mark"}, {"]", Action::next_bookmark},
    {"PageUp", Action::last_bookmark}, {"PageDown", Action::next_bookmark},
    {"K", Action::toggle_driving, "K", "Drive: W A S D, arrows or gamepad"},
    {"R", Action::toggle_demonstrating, "Ctrl R", "Drive, and record that to train on", true},
    {"Return", Action::confirm, "Enter", "End a drive, a wall or a path"}, {"Keypad Enter", Action::confirm},
    {"1", Action::robot_tab, "1 to 5", "The side panel's tabs"},
    {"2", Action::controller_tab}, {"3", Action::world_tab}, {"4", Action::sensors_tab}, {"5", Action::people_tab},
    {"Delete", Action::remove, "Delete", "Remove what is picked"}, {"Backspace", Action::remove},
    {"D", Action::duplicate, "Ctrl D", "Duplicate what is selected", true},
    {"Z", Action::undo, "Ctrl Z, Y", "Undo, redo", true}, {"Y", Action::redo, "", "", true},
    {"S", Action::save, "Ctrl S", "Save the scenario, or the robot", true},
    {"F", Action::follow, "F  O  T", "Follow, orbit or top camera"}, {"O", Action::orbit}, {"T", Action::top},
    {"C", Action::on_board, "C  I", "On-board camera, or events camera"}, {"I", Action::intelligent},
    {"Tab", Action::next_robot, "Tab", "Next robot"},
    {"B", Action::toggle_beams, "B  L", "Beams, trails"}, {"L", Action::toggle_trails},
    {"V", Action::toggle_images, "V", "What the robot's cameras see"},
    {"G", Action::toggle_legend, "G", "Legend of the colours"},
    {"H", Action::toggle_panels, "H", "Hide the panels"},
    {"P", Action::screenshot, "P", "Screenshot"}, {"F12", Action::screenshot},
    {"F1", Action::toggle_help, "F1 or ?", "This list"}, {"/", Action::toggle_help}, {"?", Action::toggle_help},
    {"Escape", Action::cancel, "Esc", "Cancel"},
    {"Q", Action::quit, "Q", "Quit"},
});
// clang-format on

/// What happened since the last frame.
struct Input {
    enum class Button { none, pressed, released };

    bool any = false;  ///< something did, so the picture may be out of date
    std::vector<Action> actions;
    std::array<double, 2> pointer{};  ///< in pixels, to the right and down
    Button left = Button::none;
    Button right = Button::none;
    std::array<double, 2> left_drag{};   ///< in pixels
    std::array<double, 2> other_drag{};  ///< with the right or middle button
    double wheel = 0;                    ///< notches away from the user
    std::string dropped_file = {};       ///< the first, if there were several
};

}  // namespace simrob::host::viewer
