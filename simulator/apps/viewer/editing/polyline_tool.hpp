// Picks a polyline that has been drawn, and drags it or one of its corners.
#pragma once

#include "apps/viewer/edit_target.hpp"
#include "apps/viewer/editing/grid.hpp"
#include "apps/viewer/editing/tool.hpp"

namespace simrob::host::viewer {

class PolylineTool {
public:
    /// Both must outlive it.
    PolylineTool(EditTarget& target, const Grid& grid) : target_(target), grid_(grid) {}

    /// Null if nothing is picked, or it is gone. Void after the next edit.
    const Polyline* picked() const { return target_.plan().find(kind_, name_); }
    /// Of the picked polyline.
    std::optional<std::size_t> corner() const;
    void pick(const Polyline& polyline, std::optional<std::size_t> corner = {});
    /// False if nothing was picked.
    bool unpick();

    // Each takes hold of something for `drag`, or gives false.
    /// A corner of the picked polyline, or a point of the task.
    bool hold_corner(const Pointer& pointer);
    /// The wall that an object is a part of. `point` is where it was hit.
    bool hold_wall(const std::string& object, const Vec3& point);
    /// The start and the route of a person whose figure is under the pointer.
    bool hold_person(const std::string& name, const Pointer& pointer);
    /// Any polyline that passes under the pointer.
    bool hold_line(const Pointer& pointer);

    std::optional<Edit> drag(const Pointer& pointer) const;
    /// Of the picked corner, or else of the whole polyline.
    std::optional<Edit> removal();
    /// The copy is picked.
    std::optional<Edit> duplication(const ToolContext& site);
    void sketch(Sketch& sketch) const;

private:
    void hold(const Polyline& polyline, std::optional<std::size_t> corner, const Vec3& point);

    EditTarget& target_;
    const Grid& grid_;
    Polyline::Kind kind_ = Polyline::Kind::wall;
    std::string name_;
    std::optional<std::size_t> corner_;

    // As they were when the drag began.
    Polyline held_;
    Vec3 held_point_ = Vec3::Zero();
};

/// The wall that an object is a part of, or null.
const Polyline* wall_of(const Plan& plan, const std::string& object);

}  // namespace simrob::host::viewer
