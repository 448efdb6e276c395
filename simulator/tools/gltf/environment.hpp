// What never changes in a run: the ground, the painted lines and the lights.
#pragma once

#include "tools/gltf/models.hpp"

namespace simrob::host::gltf {

/// A square that reaches far beyond `scene`, with a line every metre as in the window.
void add_ground(Models& models, const Ground& ground, const Bounds& scene);
void add_lines(Models& models, const std::vector<PaintedLine>& lines);
/// The sun, and the lamps of the world's meshes.
void add_lights(Document& document, SceneGraph& scene, const World& world);

/// Adds a level square that faces up. Its texture repeats every metre.
void append_square(MeshPart& part, const Vec3& middle, double side);

}  // namespace simrob::host::gltf
