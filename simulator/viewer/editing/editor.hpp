// The user's hands on a simulation: it takes gestures to the tools, and their edits to the workbench.
#pragma once

#include <map>

#include "viewer/editing/people_tool.hpp"
#include "viewer/editing/sensor_tool.hpp"
#include "viewer/editing/world_tool.hpp"

namespace simrob::viewer {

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
    Editor(Workbench& bench, Notice& notice) : bench_(bench), notice_(notice) {}

    Workbench& bench() const { return bench_; }

    WorldTool world;
    SensorTool sensors;
    PeopleTool people;
    /// What has been typed for parameters and not yet accepted, by robot, controller and name.
    std::map<std::array<std::string, 3>, std::string> typed_params;

    /// Does something to the workbench. If that is refused, the notice says why. A Site is void afterwards.
    bool attempt(const std::function<void()>& deed);
    /// Until `end_gesture`, each takes the place of the last.
    void apply(const Edit& change);
    void end_gesture() { has_begun_ = is_held_ = false; }
    void apply_once(const Edit& change);
    void intervene(const Intervention& intervention);

    void press(Tool& tool, const Pointer& pointer, const Site& site);
    void drag(Tool& tool, const Pointer& pointer, const Site& site);
    /// A tool has the pointer.
    bool is_held() const { return is_held_; }

    void undo();
    void redo();

private:
    Workbench& bench_;
    Notice& notice_;
    bool has_begun_ = false;
    bool is_held_ = false;
    Vec2 pressed_at_ = Vec2::Zero();
};

}  // namespace simrob::viewer
