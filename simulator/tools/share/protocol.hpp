// The limits and the framing of the messages between a shared run's host and its guests. docs/sharing.md describes
// them.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "io/results/json.hpp"

namespace simrob::host::share {

using Clock = std::chrono::steady_clock;

inline constexpr int protocol_version = 1;

// Bytes.
inline constexpr std::size_t longest_request = 1024;  ///< which also bounds how deep one nests
inline constexpr std::size_t longest_name = 40;
inline constexpr std::size_t longest_host_line = 1U << 20U;
inline constexpr std::size_t largest_frame = 1U << 26U;
inline constexpr std::size_t largest_world = 1U << 29U;

inline constexpr std::size_t most_watchers = 64;
inline constexpr std::size_t most_without_seat = 64;  ///< connections
inline constexpr double most_requests_a_second = 100;

inline constexpr std::chrono::milliseconds between_frames{33};
inline constexpr std::chrono::milliseconds between_pings{500};
inline constexpr std::chrono::milliseconds drive_timeout{500};  ///< then the robot stops
inline constexpr std::chrono::seconds seat_timeout{2};          ///< then another with the token may take the seat
inline constexpr std::chrono::seconds hello_timeout{5};
inline constexpr std::chrono::seconds silence_timeout{30};  ///< then either end gives the other up

/// One line of JSON. If there is a payload, the line says how many `bytes` follow it.
inline std::string message(Json header, std::string_view payload = {}) {
    if (!payload.empty()) header["bytes"] = payload.size();
    std::string text = header.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    return text += payload;
}

/// The other end's text, without the control characters that a terminal would obey.
inline std::string printable(std::string text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
        if (byte(i) == 0xC2 && byte(i + 1) < 0xA0) text.replace(i, 2, " ");  // U+0080 to U+009F
        if (byte(i) < 0x20 || byte(i) == 0x7F) text[i] = ' ';
    }
    return text;
}

}  // namespace simrob::host::share
