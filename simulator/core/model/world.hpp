// The description of everything that is not a robot.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/condition.hpp"
#include "core/model/mesh.hpp"
#include "core/model/occupancy_map.hpp"
#include "core/model/population.hpp"
#include "core/model/road_sign.hpp"
#include "core/model/shape.hpp"
#include "core/model/surface.hpp"

namespace simrob::host {

inline constexpr double gravity = 9.81;  // m/s^2

/// A shape or a mesh, placed in some frame.
struct Geom {
    Pose pose;
    Shape shape;                       ///< used when there is no mesh
    std::shared_ptr<const Mesh> mesh;  ///< shared between objects and episodes
    Vec3 mesh_scale = Vec3::Ones();    ///< applied before `pose`
    /// Replaces the colour of a shape, or of the mesh's material named "paint" (all materials, if none is).
    std::optional<Colour> colour;

    /// The materials with `colour` applied.
    std::vector<Material> painted(std::vector<Material> materials) const;

    /// The shape itself, or the box around the mesh, in the geom's own frame.
    PlacedShape envelope() const;
    /// Around it, in the frame that `pose` is given in.
    Bounds bounds() const { return transformed(envelope().bounds(), pose); }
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
    Geom geom;  ///< in the world frame, at the start
    Surface surface;
    std::vector<Surface> part_surfaces;  ///< as Mesh::parts; empty if all are `surface`
    double mass = 0;                     ///< an object with mass can be pushed
    std::optional<CyclicPath> path;
    std::optional<int> landmark;  ///< the id under which landmark sensors see it
    /// The cells that the mesh was built from, if it was. The mesh's unit is one cell, and its height is 1.
    std::shared_ptr<const OccupancyMap> map;

    bool is_driven = false;  ///< a smart object, a lift or traffic moves it
    /// What is drawn in place of `geom`, in its frame. Of the sensors, only cameras see it.
    std::optional<std::vector<Geom>> looks;
    std::optional<RoadSign> sign = {};

    bool moves() const { return mass > 0 || path || is_driven; }

    /// Whether a point of the world is inside it. A mesh has no inside, unless it is a map's.
    bool contains(const Vec3& point) const;
};

/// An endless floor at z = 0.
struct Ground {
    Surface surface;
    std::optional<Colour> colour;
};

/// A stripe of paint with round ends. It has no thickness, and only reflective sensors and cameras see it.
struct PaintedLine {
    std::vector<Vec3> points;
    double width = 0;
    Colour colour{};
    double reflectance = 0;
};

struct World {
    std::optional<Ground> ground;
    std::vector<Object> objects;
    std::vector<PaintedLine> lines;  ///< later ones cover earlier ones
    std::vector<CameraEvent> camera_events;
    Population population;

    /// Around every object and line at the start, and the population's extent. Empty if there are none.
    Bounds bounds() const;
};

}  // namespace simrob::host
