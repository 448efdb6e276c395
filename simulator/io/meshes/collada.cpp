// assimp takes " Z_UP " for y up, fails on a colour that has blanks before it, and fills the holes of a polygon.
#include <algorithm>
#include <charconv>

#include "io/meshes/preparation.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

/// How many indices each corner has, from the <input> elements of its <polygons>.
std::size_t indices_in_corner(std::string_view inputs) {
    std::size_t count = 1;
    for (std::size_t at = inputs.find("offset"); at != std::string_view::npos; at = inputs.find("offset", at + 1)) {
        const std::string_view digits = inputs.substr(std::min(inputs.find_first_of("0123456789", at), inputs.size()));
        std::size_t offset = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), offset);
        count = std::max(count, offset + 1);
    }
    return count;
}

/// The rings of a <ph> as one <p>, which goes from the outline's first corner to each hole and back.
std::string as_one_ring(std::string_view rings, std::size_t corner_length) {
    std::string joined = "<p>";
    std::string home;
    while (!rings.empty()) {
        take_until(rings, '>');
        const std::string_view ring = take_until(rings, '<');
        if (ring.empty()) continue;
        std::size_t end = 0;
        for (std::size_t i = 0; i < corner_length && end != std::string_view::npos; ++i) {
            end = ring.find_first_of(" \t\r\n", ring.find_first_not_of(" \t\r\n", end));
        }
        const std::string first = std::string(ring.substr(0, end)) + " ";
        joined.append(ring).append(" ").append(first).append(home);
        if (home.empty()) home = first;
    }
    joined.pop_back();
    return joined + "</p>";
}

std::string without_holes(std::string_view text) {
    std::string mended;
    std::size_t corner_length = 1;
    for (std::size_t start = text.find("<ph>"); start != std::string_view::npos; start = text.find("<ph>")) {
        const std::size_t end = text.find("</ph>", start);
        if (end == std::string_view::npos) break;
        const std::string_view before = text.substr(0, start);
        if (const std::size_t list = before.rfind("<polygons"); list != std::string_view::npos)
            corner_length = indices_in_corner(before.substr(list));
        mended.append(before).append(as_one_ring(text.substr(start + 4, end - start - 4), corner_length));
        text.remove_prefix(end + 5);
    }
    return mended.append(text);
}

}  // namespace

ImportRequest prepare_collada(std::string_view text) {
    std::string trimmed;
    trimmed.reserve(text.size());
    take_until(text, '<');
    while (!text.empty()) {
        const std::string_view tag_and_value = take_until(text, '<');
        const std::size_t value = tag_and_value.rfind('>') + 1;
        trimmed.append("<").append(tag_and_value.substr(0, value)).append(without_blanks(tag_and_value.substr(value)));
    }
    return {Format::collada, without_holes(trimmed)};
}

}  // namespace simrob::host::meshes
