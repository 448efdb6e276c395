// A picture of one instant, traced with rays. It needs no display.
#pragma once

#include <simrob/simulation.hpp>

#include "core/geometry/model.hpp"
#include "core/model/snapshot.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// From above and a little to the south, so that x points right. `assets` gives the textures.
Image trace_picture(const Model& model, const Snapshot& now, const PictureSpec& spec, AssetCache& assets);

}  // namespace simrob::host
