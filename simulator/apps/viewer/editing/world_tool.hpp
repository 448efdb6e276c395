// The pointer in the World tab. It adds, picks, drags, turns and resizes objects, draws their paths, and carries
// robots. It hands walls and other polylines to the pen and to their own tool.
#pragma once

#include "apps/viewer/editing/handles.hpp"
#include "apps/viewer/editing/polyline_pen.hpp"
#include "apps/viewer/editing/polyline_tool.hpp"

namespace simrob::host::viewer {

class WorldTool final : public Tool {
public:
    /// `target` must outlive it.
    explicit WorldTool(EditTarget& target) : pen(target, grid), polylines(target, grid), target_(target) {}
    WorldTool(const WorldTool&) = delete;
    WorldTool& operator=(const WorldTool&) = delete;

    Press press(const Pointer& pointer, const ToolContext& site) override;
    std::optional<Edit> drag(const Pointer& pointer, const ToolContext& site) override;
    std::optional<Edit> removal(const ToolContext& site) override;
    bool cancel() override;
    void sketch(Sketch& sketch, const ToolContext& site) const override;

    std::optional<Entity> picked(const ToolContext& site) const { return site.situation.find(picked_); }
    void pick(const std::string& name);
    void pick(const Polyline& polyline);
    /// Of what is picked. The copy stands beside it, and is picked.
    std::optional<Edit> duplication(const ToolContext& site);

    /// Ends what is being drawn or added, as Enter does. False if there was nothing.
    bool finish();
    /// The same, and the pen is put down.
    void stop();
    /// What the user is in the middle of, or "".
    std::string hint() const;

    struct Import {
        FileContent content = FileContent::mesh;
        std::string source;  ///< a path, or the name of a bundled robot
    };
    /// What it becomes is picked.
    Edit addition(const Import& import, const Vec3& at, const ToolContext& site);

    // The next press adds one.
    std::optional<Shape::Kind> adding;
    std::optional<Import> importing;
    /// Each press adds a point to a new path for the picked object, until `finish`.
    void begin_path(const ToolContext& site);
    bool is_drawing_path() const { return path_.has_value(); }

    Grid grid;
    PolylinePen pen;
    PolylineTool polylines;

private:
    Press add_at(const Pointer& pointer, const ToolContext& site);
    Press extend_path(CyclicPath& path, Entity entity, const Pointer& pointer, const ToolContext& site);
    bool hold_something(const Pointer& pointer, const ToolContext& site);
    void take_hold(Grip grip, const Vec3& point, Entity entity, const ToolContext& site);
    std::optional<Edit> resize(const Pointer& pointer) const;

    EditTarget& target_;
    std::string picked_;
    std::optional<CyclicPath> path_;

    bool is_holding_ = false;  ///< the last press took hold of something

    // As they were when the drag began.
    Grip grip_ = Grip::body;
    Vec3 held_point_ = Vec3::Zero();
    Pose held_pose_;
    Pose seen_pose_;  ///< differs from that for an object on a path
    Geom held_geom_;
};

/// The pose that an edit starts from: where it is now, or for an object on a path where that begins.
Pose editable_pose(const Situation& situation, Entity entity);
Edit placement(const Situation& situation, Entity entity, const Pose& pose);
/// Its foot stays at the same height. A round shape takes its width from the side that differs most.
Edit resizing(const std::string& name, Geom geom, Vec3 size);

}  // namespace simrob::host::viewer
