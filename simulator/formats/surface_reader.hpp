// What objects and the ground are made of, and what is painted on them.
#pragma once

#include "formats/library.hpp"
#include "model/fields.hpp"
#include "model/world.hpp"

namespace simrob {

/// From `friction`, `roughness` and `reflectance`. The colour, if any, gives the default reflectance.
Surface read_ground_surface(Fields& fields, const std::optional<Colour>& colour);

/// From those, `glass` and `surfaces`. The object has its figure, colour and mass.
void read_surfaces(Fields& fields, Object& object);

/// An item of `world.lines`.
/// Gives the meshes' surfaces their textures, for reflective sensors.
void load_textures(World& world, Library& library);

PaintedLine read_painted_line(const Value& item);

}  // namespace simrob
