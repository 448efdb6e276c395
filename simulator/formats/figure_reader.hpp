// The keys that world objects and robot bodies have in common.
#pragma once

#include <optional>

#include "formats/library.hpp"
#include "model/fields.hpp"
#include "model/world.hpp"

namespace simrob {

/// From `box`, `cylinder` or `sphere`.
std::optional<Shape> read_shape(Fields& fields);

/// From `mesh`, `up`, and `scale` or `size`. The pose and colour are left at their defaults.
std::optional<Figure> read_mesh_figure(Fields& fields, Library& library);

/// From `landmark`.
std::optional<int> read_landmark(Fields& fields);

Colour parse_colour(const Value& value);
/// From `colour` or `color`.
std::optional<Colour> read_colour(Fields& fields);

}  // namespace simrob
