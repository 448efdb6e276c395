// The solid primitives that objects and robot bodies are made of.
#pragma once

#include "core/model/math.hpp"

namespace simrob::host {

/// A solid centred on its frame's origin. A cylinder's axis is z.
struct Shape {
    enum class Kind { box, cylinder, sphere };

    Kind kind = Kind::box;
    Vec3 half_size = Vec3::Zero();  ///< of the box around it

    static Shape box(const Vec3& size) { return {Kind::box, size / 2}; }
    static Shape cylinder(double radius, double height) { return {Kind::cylinder, {radius, radius, height / 2}}; }
    static Shape sphere(double radius) { return {Kind::sphere, Vec3::Constant(radius)}; }

    double radius() const { return half_size.x(); }  ///< of a cylinder or sphere
    double volume() const;
    Vec3 unit_inertia() const;  ///< principal moments of a uniform solid of 1 kg, in kg m^2

    /// Whether a point in the shape's frame lies inside the shape grown by `margin`.
    bool contains(const Vec3& point, double margin) const;
    /// In the same frame. The point itself, if that is inside.
    Vec3 closest_point(const Vec3& point) const;
};

struct PlacedShape {
    Shape shape;
    Pose pose;

    /// The smallest axis-aligned box around it, in the frame that `pose` is given in.
    Bounds bounds() const;
};

}  // namespace simrob::host
