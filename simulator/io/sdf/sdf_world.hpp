// An SDF world or model as objects.
#pragma once

#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

struct SdfWorld {
    struct Robot {
        std::string name;
        Pose pose;
    };

    std::vector<Object> objects;
    std::vector<Robot> robots;      ///< the models that a plugin drives; they are not among the objects
    bool has_ground_plane = false;  ///< at z = 0; it is not among the objects either
    bool has_height_map = false;
};

/// `keys` are `sdf`, and the options that docs/importing-worlds.md lists.
SdfWorld import_sdf_world(const Value& keys, AssetCache& assets);

/// Whether a file is an SDF world, or a model that is no robot.
bool holds_sdf_objects(const Value& name, AssetCache& assets);

}  // namespace simrob::host
