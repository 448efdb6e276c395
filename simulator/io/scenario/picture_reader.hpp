// The keys `picture` and `tag`, which put an image on the side of a thing.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// Flat meshes just outside the sides of `box`, in the frame that it is given in. Empty without those keys.
std::vector<Geom> read_pictures(Fields& fields, const PlacedShape& box, const std::optional<Colour>& colour,
                                AssetCache& assets);

}  // namespace simrob::host
