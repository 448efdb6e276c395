// What objects and the ground are made of, and what is painted on them.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/scenario.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// From `friction`, `roughness` and `reflectance`. The colour, if any, gives the default reflectance.
Surface read_ground_surface(Fields& fields, const std::optional<Colour>& colour);

/// From those, `glass` and `surfaces`. The object has its geom, colour and mass.
void read_surfaces(Fields& fields, Object& object);

/// An item of `world.lines`.
/// Gives the meshes' surfaces their textures, for reflective sensors.
void load_textures(World& world, AssetCache& assets);

/// Those of all that is drawn, for cameras.
Textures textures_of(const Scenario& scenario, AssetCache& assets);

PaintedLine read_painted_line(const Value& item);

}  // namespace simrob::host
