// The rigid pieces of a robot file: its body, and the tree of `links` that hang on joints.
#pragma once

#include "formats/library.hpp"
#include "model/fields.hpp"
#include "model/scenario.hpp"

namespace simrob {

/// From `body`, `mass`, `centre_of_mass` and `inertia`.
void read_body(Fields& fields, Library& library, BodyDescription& piece);

/// Parents come before their children, and otherwise the order is as written.
std::vector<LimbDescription> read_limbs(const Value& links, Library& library);

}  // namespace simrob
