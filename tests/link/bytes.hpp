// Frames for tests, put together without the code that is tested.
#pragma once

#include <boost/crc.hpp>
#include <cstdint>
#include <cstring>
#include <string>

namespace simrob::host::test {

template <typename... Numbers>
std::string packed(Numbers... numbers) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
    return bytes;
}

/// Adds the checksum, and escapes it.
inline std::string framed(std::string content) {
    boost::crc_32_type crc;
    crc.process_bytes(content.data(), content.size());
    content += packed(crc.checksum());
    std::string frame = "\xC0";
    for (const char byte : content) {
        frame += byte == '\xC0' ? "\xDB\xDC" : byte == '\xDB' ? "\xDB\xDD" : std::string(1, byte);
    }
    return frame + "\xC0";
}

inline std::string message(std::uint8_t type, std::uint16_t sequence, const std::string& payload = {}) {
    return framed(packed(std::uint8_t{1}, type, sequence) + payload);
}

}  // namespace simrob::host::test
