// A scenario's `world`.
#pragma once

#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

World read_world(const Value& world, AssetCache& assets);

}  // namespace simrob::host
