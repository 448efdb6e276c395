// The objects `sign` and `traffic_light`.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// If it is one, this gives the object its `sign` and its mesh, and returns true.
bool read_sign_object(Fields& fields, AssetCache& assets, Object& object);

/// Call once the world has its population.
void connect_traffic_lights(World& world);

}  // namespace simrob::host
