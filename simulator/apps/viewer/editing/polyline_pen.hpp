// Draws a wall, a floor line, a place, a person's route or the task's points, one click after another.
#pragma once

#include "apps/viewer/edit_target.hpp"
#include "apps/viewer/editing/grid.hpp"
#include "apps/viewer/editing/tool.hpp"

namespace simrob::host::viewer {

/// Each click is an edit of its own, and the points so far are read back from the plan. So the pen needs no word of
/// an undo, or of an edit that was refused.
class PolylinePen {
public:
    /// Both must outlive it.
    PolylinePen(EditTarget& target, const Grid& grid) : target_(target), grid_(grid) {}

    /// With the kind and the sizes of `style`. If the plan has a polyline of its name, the points are added to that.
    void begin(Polyline style);
    /// Ends the polyline at hand, ready for the next of its kind. If none was begun, it puts the pen down.
    void finish();
    void put_down() { style_.reset(); }
    bool is_drawing() const { return style_.has_value(); }

    // These need `is_drawing`.
    /// As far as it has been drawn.
    const Polyline& polyline() const;
    /// For the polylines that follow.
    void set_sizes(const Polyline& like);
    /// `pointer` is null while it is not over the scene.
    void hover(const Pointer* pointer, const ToolContext& site);
    /// A click on the first point closes the polyline, and one on the last ends it.
    std::optional<Edit> click(const Pointer& pointer, const ToolContext& site);
    /// Of the last point.
    std::optional<Edit> removal();
    /// The length and the direction of the part that a click would add, and where it ends.
    std::string measurement() const;
    std::string hint() const;
    void sketch(Sketch& sketch) const;

private:
    std::optional<Vec3> point_under(const Pointer& pointer, const ToolContext& site) const;

    EditTarget& target_;
    const Grid& grid_;
    std::optional<Polyline> style_;  ///< with the first points, while they are too few for the plan
    std::optional<Vec3> next_point_;
};

/// "wall_1", or the first such name that nothing has.
std::string free_polyline_name(Polyline::Kind kind, const Plan& plan, const Situation& situation);

}  // namespace simrob::host::viewer
