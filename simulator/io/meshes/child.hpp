// Runs a parser in a child process. On some damaged files assimp crashes, loops or allocates without end, and no survey
// can foresee them all.
#pragma once

#include <cstdint>
#include <functional>

#include "io/meshes/scene.hpp"

namespace simrob::host::meshes {

struct Allowance {
    std::uint64_t bytes = 0;    ///< of memory, beyond what the program has already
    std::uint64_t seconds = 0;  ///< of processor time, so that a busy machine changes nothing
};

/// Gives what `parse` returns or refuses. A crash, or an overrun of the allowance, is a Refusal too.
Scene parse_in_child(const std::function<Scene()>& parse, const Allowance& allowance);

}  // namespace simrob::host::meshes
