// Tells what a name or a file is, for commands that take more than one kind.
#pragma once

#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

enum class InputKind { scenario, robot, preset, controller, study, mesh, map, world };

/// Throws InputError for an unknown name, and for a file of another kind than these.
InputKind kind_of(const Value& name, AssetCache& assets);

}  // namespace simrob::host
