#include "io/recording/compression.hpp"

#include <zlib.h>

#include "io/recording/database.hpp"

namespace simrob::host::stored {

std::vector<std::byte> compressed(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::vector<std::byte> stream(size);
    if (compress2(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  static_cast<uLong>(bytes.size()), Z_BEST_SPEED) != Z_OK)
        throw std::bad_alloc();
    stream.resize(size);
    return stream;
}

std::string uncompressed(std::string_view stream, std::size_t size) {
    std::string bytes(size, 0);
    auto found = static_cast<uLongf>(size);
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &found, reinterpret_cast<const Bytef*>(stream.data()),
                   static_cast<uLong>(stream.size())) != Z_OK ||
        found != size)
        throw DatabaseError("an image or a grid is damaged");
    return bytes;
}

}  // namespace simrob::host::stored
