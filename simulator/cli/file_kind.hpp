// Tells what a name or a file is, for commands that take more than one kind.
#pragma once

#include "formats/library.hpp"

namespace simrob {

/// `depth` counts the `extends` that led here.
FileKind kind_of(const Value& name, Library& library, int depth = 0);

}  // namespace simrob
