// Adds, picks, drags, turns and resizes objects, draws their paths, and carries robots.
#pragma once

#include "apps/viewer/editing/tool.hpp"

namespace simrob::host::viewer {

class WorldTool final : public Tool {
public:
    Press press(const Pointer& pointer, const ToolContext& site) override;
    std::optional<Edit> drag(const Pointer& pointer, const ToolContext& site) override;
    std::optional<Edit> removal(const ToolContext& site) override;
    bool cancel() override;
    void sketch(Sketch& sketch, const ToolContext& site) const override;

    std::optional<Entity> picked(const ToolContext& site) const { return site.situation.find(picked_); }
    void pick(const std::string& name);

    /// The next press adds one.
    std::optional<Shape::Kind> adding;
    /// Each press adds a point to a new path for the picked object, until `cancel`.
    void begin_path(const ToolContext& site);
    bool is_drawing_path() const { return path_.has_value(); }

private:
    enum class Grip { along_x, along_y, along_z, turn, body };

    Press add_object(Shape::Kind kind, const Pointer& pointer, const ToolContext& site);
    std::optional<Grip> handle_under(const Pointer& pointer, const ToolContext& site) const;
    void take_hold(Grip grip, const Vec3& point, Entity entity, const ToolContext& site);

    std::string picked_;
    std::optional<CyclicPath> path_;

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
