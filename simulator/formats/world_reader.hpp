// A scenario's `world`.
#pragma once

#include "formats/library.hpp"
#include "model/world.hpp"

namespace simrob {

World read_world(const Value& world, Library& library);

}  // namespace simrob
