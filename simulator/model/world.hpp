// The description of everything that is not a robot.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/mesh.hpp"
#include "model/shape.hpp"

namespace simrob {

inline constexpr double gravity = 9.81;  // m/s^2

/// A shape or a mesh, placed in some frame.
struct Figure {
    Pose pose;
    Shape shape;                       ///< used when there is no mesh
    std::shared_ptr<const Mesh> mesh;  ///< shared between objects and episodes
    Vec3 mesh_scale = Vec3::Ones();    ///< applied before `pose`
    /// Replaces the colour of a shape, or of the mesh's material named "paint" (all materials, if none is).
    std::optional<Colour> colour;

    /// The shape itself, or the box around the mesh, in the figure's own frame.
    PlacedShape envelope() const;
};

/// A closed polygon, travelled at constant speed for ever.
struct CyclicPath {
    std::vector<Vec3> points;
    double speed = 0;

    double length() const;
    Vec3 position_at(double time) const;
};

struct Object {
    std::string name;
    Figure figure;  ///< in the world frame, at the start
    double friction = 0;
    double mass = 0;  ///< an object with mass can be pushed
    std::optional<CyclicPath> path;

    bool moves() const { return mass > 0 || path.has_value(); }
};

/// An endless floor at z = 0.
struct Ground {
    double friction = 0;
    std::optional<Colour> colour;
};

struct World {
    std::optional<Ground> ground;
    std::vector<Object> objects;
};

}  // namespace simrob
