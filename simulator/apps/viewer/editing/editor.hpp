// The user's hands on a simulation: it takes gestures to the tools, and their edits to the edit target.
#pragma once

#include <map>

#include "apps/viewer/editing/people_tool.hpp"
#include "apps/viewer/editing/sensor_tool.hpp"
#include "apps/viewer/editing/world_tool.hpp"

namespace simrob::host::viewer {

/// A line for the user, which goes away by itself.
struct Notice {
    std::string text;
    bool is_bad = false;
    double seconds_left = 0;

    void post(std::string news, bool bad = false) { *this = {std::move(news), bad, bad ? 8.0 : 4.0}; }
};

class Editor {
public:
    /// Both must outlive it.
    Editor(EditTarget& target, Notice& notice) : target_(target), notice_(notice) {}

    EditTarget& target() const { return target_; }

    WorldTool world;
    SensorTool sensors;
    PeopleTool people;
    /// What has been typed for parameters and not yet accepted, by robot, controller and name.
    std::map<std::array<std::string, 3>, std::string> typed_params;

    /// Does something to the edit target. If that is refused, the notice says why. A Site is void afterwards.
    bool attempt(const std::function<void()>& due);
    /// Until `end_gesture`, each takes the place of the last.
    void apply(const Edit& change);
    void end_gesture() { has_begun_ = is_held_ = false; }
    void apply_once(const Edit& change);
    void intervene(const Intervention& intervention);

    void press(Tool& tool, const Pointer& pointer, const ToolContext& site);
    void drag(Tool& tool, const Pointer& pointer, const ToolContext& site);
    /// A tool has the pointer.
    bool is_held() const { return is_held_; }

    void undo();
    void redo();

private:
    EditTarget& target_;
    Notice& notice_;
    bool has_begun_ = false;
    bool is_held_ = false;
    Vec2 pressed_at_ = Vec2::Zero();
};

}  // namespace simrob::host::viewer
