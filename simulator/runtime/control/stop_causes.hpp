// Why a worker stopped, in a student's words.
#pragma once

#include "runtime/control/plugin/wire.hpp"

namespace simrob::host {

std::string describe_stop(const wire::Stop& stop, std::uint64_t most_memory);
std::string describe_lack_of_memory(std::uint64_t most_memory);

}  // namespace simrob::host
