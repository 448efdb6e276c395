// The thing that is stood at one place after another around a robot, to find out which sensors see it there.
#pragma once

#include <string>

#include "core/model/shape.hpp"
#include "core/model/value.hpp"

namespace simrob::host::coverage {

/// An upright cylinder or slab on the floor.
struct Target {
    std::string name;
    Shape::Kind form = Shape::Kind::cylinder;
    double width = 0;  ///< across the line of sight
    double height = 0;
    double roughness = 0;  ///< as Surface::roughness

    /// Its x axis leads away from the robot.
    Shape shape() const;
    /// It touches `place` with the middle of its front, and stands behind it as seen from the nearest point of
    /// `footprint`. So a slab beside a robot is parallel to it, and one ahead lies square across its way.
    Pose pose_at(const Vec2& place, const Eigen::AlignedBox2d& footprint) const;

    /// A smooth cylinder sends sound back only from the middle of its front, so a cone that grazes it does not count.
    bool echoes_from_middle() const { return form == Shape::Kind::cylinder && roughness == 0; }
};

/// A `kerb`, `pole`, `wall` or `person`.
Target standard_target(const Value& name);

}  // namespace simrob::host::coverage
