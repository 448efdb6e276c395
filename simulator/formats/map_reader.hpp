// A world object that is made from a map.
#pragma once

#include "formats/library.hpp"
#include "model/fields.hpp"
#include "model/world.hpp"

namespace simrob {

/// From `map`, `height`, `unknown`, and `resolution` or `size`. Gives the object its figure, at the map's own origin,
/// and its cells. Returns false, having done nothing, if there is no `map`.
bool read_map_object(Fields& fields, Library& library, Object& object);

}  // namespace simrob
