// The user's hands on a simulation: it takes gestures to the tools, and their edits to the edit target.
#pragma once

#include <map>

#include "apps/viewer/editing/people_tool.hpp"
#include "apps/viewer/editing/sensor_tool.hpp"
#include "apps/viewer/editing/world_tool.hpp"
#include "apps/viewer/input.hpp"
#include "apps/viewer/panels/file_chooser.hpp"

namespace simrob::host::viewer {

class ViewModel;

/// A line for the user, which goes away by itself.
struct Notice {
    std::string text;
    bool is_bad = false;
    double seconds_left = 0;

    void post(std::string news, bool bad = false) {
        constexpr double letters_per_second = 12;  // a slow reader's
        const double seconds = std::max(bad ? 8.0 : 4.0, static_cast<double>(news.size()) / letters_per_second);
        *this = {std::move(news), bad, seconds};
    }
};

class Editor {
public:
    /// `target` and `notice` must outlive it.
    Editor(EditTarget& target, Notice& notice, const ToolContext& site);

    EditTarget& target() const { return target_; }

    WorldTool world;
    SensorTool sensors;
    PeopleTool people;
    /// What has been typed for parameters and not yet accepted, by robot, controller and name.
    std::map<std::array<std::string, 3>, std::string> typed_params;
    bool is_typing = false;                   ///< in the World tab; a click on the scene then only ends that
    std::optional<FileChooser> file_chooser;  ///< while it asks for a file to add

    /// Does something to the edit target. If that is refused, the notice says why. A Site is void afterwards.
    bool attempt(const std::function<void()>& due);
    /// Until `end_gesture`, each takes the place of the last.
    void apply(const Edit& change);
    void end_gesture() { has_begun_ = is_held_ = false; }
    /// Also ends what was being drawn or asked.
    void leave_tab();
    void apply_once(const Edit& change);
    void intervene(const Intervention& intervention);

    void press(Tool& tool, const Pointer& pointer, const ToolContext& site);
    void drag(Tool& tool, const Pointer& pointer, const ToolContext& site);
    /// A tool has the pointer.
    bool is_held() const { return is_held_; }

    // For the World tab.
    /// Stops the run, and turns to the view from above. `name` is as Polyline's; a new one gets its own.
    void begin_drawing(Polyline::Kind kind, ViewModel& view_model, const std::string& name = {});
    /// What is drawn next has these sizes too.
    void keep_sizes(const Polyline& like);
    /// For a task with a goal, the clicks that follow set that. An empty `kind` is no task.
    void choose_task(const std::string& kind, ViewModel& view_model);
    void begin_choosing_file();
    /// A map or a Gazebo world is added at once, and a mesh or a robot by the next click.
    void add_file(const std::filesystem::path& file, ViewModel& view_model);
    /// What the pointer does besides pressing and dragging. `pointer` is null while it is not over the scene.
    void follow_pointer(const Input& input, const Pointer* pointer, ViewModel& view_model);

    void undo();
    void redo();

private:
    /// Sets the grid, and the sizes of new walls, lines and goals, by the robot's size.
    void suit_robot(const ToolContext& site);

    EditTarget& target_;
    Notice& notice_;
    bool has_begun_ = false;
    bool is_held_ = false;
    bool has_missed_ = false;  ///< the last press found nothing; unless the view is then dragged, that unpicks
    Vec2 pressed_at_ = Vec2::Zero();
    double right_drag_ = 0;  ///< in pixels, since that button was pressed
    double robot_size_ = 0;
    std::map<Polyline::Kind, Polyline> styles_;
};

}  // namespace simrob::host::viewer
