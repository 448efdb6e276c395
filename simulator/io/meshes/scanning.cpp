#include "io/meshes/scanning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace simrob::host::meshes {

std::optional<float> to_real(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    if (const std::size_t comma = word.find(','); comma != std::string_view::npos) {
        if (comma != word.rfind(',')) return std::nullopt;
        return to_real(std::string(word).replace(comma, 1, "."));
    }
    double number = std::numeric_limits<double>::infinity();  // kept if the word is out of range
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc::invalid_argument) return std::nullopt;
    if (end != word.data() + word.size()) {
        // Microsoft's C library prints 1.#INF, -1.#IND and 1.#QNAN.
        return *end == '#' ? std::optional(std::numeric_limits<float>::quiet_NaN()) : std::nullopt;
    }
    if (std::abs(number) > std::numeric_limits<float>::max()) return std::numeric_limits<float>::infinity();
    return static_cast<float>(number);
}

std::string_view without_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string with_line_feeds(std::string text) {
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    return text;
}

std::string excerpt(std::string_view text, std::size_t longest) {
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, is_blank, ' ');
    std::ranges::replace(shown, '"', '\'');
    const std::string quoted = fmt::format("{:?}", shown);
    return quoted.substr(1, quoted.size() - 2) + (text.size() > longest ? "..." : "");
}

}  // namespace simrob::host::meshes
