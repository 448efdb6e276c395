// What the reader and the writer of MCAP files share. https://mcap.dev/spec describes the format.
#pragma once

#include <cstdint>
#include <string_view>

namespace simrob::host::ros {

inline constexpr std::string_view mcap_magic = "\x89MCAP0\r\n";

enum class Opcode : std::uint8_t {
    header = 1,
    footer,
    schema,
    channel,
    message,
    chunk,
    message_index,
    chunk_index,
    statistics = 11,
    data_end = 15
};

}  // namespace simrob::host::ros
