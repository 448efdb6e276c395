// Reads the bytes and words of mesh files, within bounds and whatever the locale.
#pragma once

#include <bit>
#include <charconv>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "io/meshes/limits.hpp"

namespace simrob::host::meshes {

/// Removes and returns the first bytes of `rest`. Throws a Refusal if there are too few.
inline std::string_view take_bytes(std::string_view& rest, std::uint64_t count) {
    if (count > rest.size()) throw damaged("a record is longer than the room left for it");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
}

/// The same for a little-endian number.
template <typename Number>
Number take(std::string_view& rest) {
    static_assert(std::endian::native == std::endian::little);
    Number number{};
    std::memcpy(&number, take_bytes(rest, sizeof number).data(), sizeof number);
    return number;
}

/// Removes the text up to `end` and `end` itself, and returns the former. Takes everything if there is no `end`.
inline std::string_view take_until(std::string_view& rest, char end) {
    const std::string_view taken = rest.substr(0, rest.find(end));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

/// Spaces, line ends and other control characters.
inline bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

/// Removes and returns the next word, which is empty at the end of the text.
inline std::string_view take_word(std::string_view& rest) {
    std::size_t start = 0;
    while (start < rest.size() && is_blank(rest[start]))
        ++start;
    std::size_t end = start;
    while (end < rest.size() && !is_blank(rest[end]))
        ++end;
    const std::string_view word(rest.data() + start, end - start);
    rest.remove_prefix(end);
    return word;
}

/// Nothing unless the whole word is such a number.
template <typename Integer = std::uint64_t>
std::optional<Integer> to_integer(std::string_view word) {
    Integer number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

/// Accepts a decimal comma, which some exporters take from their locale. The result may be infinite or NaN.
std::optional<float> to_real(std::string_view word);

std::string_view without_blanks(std::string_view text);

/// With LF for the lone CR of old Macs.
std::string with_line_feeds(std::string text);

/// The start of a text from a file, safe to show in a message. Bytes that are not UTF-8 are spelt out as \xNN.
std::string excerpt(std::string_view text, std::size_t longest = 60);

}  // namespace simrob::host::meshes
