// Tells what a name or a file is, for commands that take more than one kind.
#pragma once

#include "formats/library.hpp"

namespace simrob {

enum class InputKind { scenario, robot, preset, controller, study, mesh, map };

/// Throws InputError for an unknown name, and for a file of another kind than these.
InputKind kind_of(const Value& name, Library& library);

}  // namespace simrob
