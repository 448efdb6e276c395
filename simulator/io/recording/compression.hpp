// Images and grids are stored as zlib streams.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace simrob::host::stored {

std::vector<std::byte> compressed(std::string_view bytes);

/// Throws DatabaseError unless it holds exactly `size` bytes.
std::string uncompressed(std::string_view stream, std::size_t size);

}  // namespace simrob::host::stored
