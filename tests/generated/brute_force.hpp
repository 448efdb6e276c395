// Plain geometry to check the simulator's against. It shares no code with it, and knows no triangles.
#pragma once

#include <Eigen/Geometry>
#include <limits>
#include <vector>

namespace simrob::host::test::plain {

using Point = Eigen::Vector3d;
using Frame = Eigen::Isometry3d;

inline constexpr double none = std::numeric_limits<double>::infinity();

enum class Form { box, cylinder, sphere };

struct Solid {
    Form form = Form::box;
    Point half = Point::Zero();  ///< a box may be flat
    Frame frame = Frame::Identity();
    bool is_glass = false;
};

struct Strike {
    double distance = none;
    double incidence = 0;  ///< from the surface's normal
    double curve = 0;      ///< the radius of a curved surface or of a cylinder's rim; otherwise 0
};

/// The first surface along a unit direction.
Strike cast(const std::vector<Solid>& solids, const Point& origin, const Point& direction, bool is_light);

/// How far a point is inside a solid; negative outside.
double depth_in(const Solid& solid, const Point& point);

/// The greatest depth of some hundred points of either solid in the other.
double overlap(const Solid& one, const Solid& other);

/// The least height of any point.
double bottom_of(const Solid& solid);

}  // namespace simrob::host::test::plain
