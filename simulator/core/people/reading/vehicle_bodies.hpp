// The objects of cars and buses.
#pragma once

#include <functional>

#include "core/model/fields.hpp"
#include "core/model/random.hpp"
#include "core/model/world.hpp"

namespace simrob::host {

/// Gives the mesh at a path, or the bundled one with that file name.
using MeshLoader = std::function<std::shared_ptr<const Mesh>(const Value& name)>;

/// From `mesh`, `size` and `colour`. It faces +x, and is posed over the road under its middle.
/// A vehicle with room for `passengers` is a bus.
Object read_vehicle_body(Fields& fields, std::size_t passengers, const MeshLoader& load_mesh, RandomStream& chance);

}  // namespace simrob::host
