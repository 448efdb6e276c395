// The grid on the floor that drawing, moving, turning and resizing snap to.
#pragma once

#include "apps/viewer/sketch.hpp"

namespace simrob::host::viewer {

struct Grid {
    bool is_on = true;
    double spacing = 0.25;  ///< m

    // While it is off, these round to 1 mm and 1 degree.
    double snap_length(double length) const;
    /// Its height stays.
    Vec3 snap_point(const Vec3& point) const { return {snap_length(point.x()), snap_length(point.y()), point.z()}; }
    /// To 15 degrees.
    double snap_angle(double angle) const;

    /// Around what the view looks at, on the floor at the height `level`. From afar, some lines are left out.
    void sketch(Sketch& sketch, const View& view, double level) const;
};

}  // namespace simrob::host::viewer
