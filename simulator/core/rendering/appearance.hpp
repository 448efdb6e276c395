// What things look like, in the window and to cameras. Every geom is drawn as a scaled mesh, and shapes share three
// meshes between them.
#pragma once

#include <optional>
#include <vector>

#include "core/model/shape_mesh.hpp"
#include "core/model/snapshot.hpp"

namespace simrob::host {

inline constexpr Colour default_robot_colour{0.93F, 0.45F, 0.13F};
inline constexpr Colour default_ground_colour{0.66F, 0.68F, 0.66F};

/// For a shape without a colour: it tells whether the object is fixed, can be pushed or follows a path.
Colour default_colour(const Object& object);

/// The materials of `mesh_of(geom)`, with the geom's colour applied. `fallback` is for a shape without one.
std::vector<Material> materials_of(const Geom& geom, const Colour& fallback);

/// Which parts of `mesh_of(object.geom)` are glass.
std::vector<bool> glass_parts(const Object& object);
Material as_glass(Material material);

/// In the world's frame. Of lines that cross, the higher `layer` shows.
Mesh mesh_of(const PaintedLine& line, std::size_t layer);

/// A coarse figure has about a quarter of the triangles, and no face or hands.
enum class FigureDetail { fine, coarse };

/// Small meshes of one colour each, in the world's frame, and always the same ones in the same order. `number` is the
/// person's place among all, and varies their looks. Do not draw one who is gone.
std::vector<Geom> figure_of(const Person& person, const PersonState& now, std::size_t number,
                            FigureDetail detail = FigureDetail::fine);

/// The lamps of traffic lights that are on: flat cylinders in the world's frame.
std::vector<Geom> lit_lamps(const World& world, const Snapshot& now);

/// That of a smart object, as a sphere in its colour at full brightness.
std::optional<Geom> light_of(const SmartObject& smart_object, std::size_t state);

/// Such a surface casts no shadow and hides nothing from the camera.
inline bool lets_light_through(const Material& material) {
    return material.opacity < 0.5F;
}

}  // namespace simrob::host
