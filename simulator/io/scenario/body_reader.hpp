// The rigid pieces of a robot file: its body, and the tree of `links` that hang on joints.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/scenario.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// From `body`, `mass`, `centre_of_mass` and `inertia`.
void read_body(Fields& fields, AssetCache& assets, BodyDescription& piece);

/// Parents come before their children, and otherwise the order is as written.
std::vector<LimbDescription> read_limbs(const Value& links, AssetCache& assets);

}  // namespace simrob::host
