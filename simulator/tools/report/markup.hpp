// Users' text in HTML and SVG.
#pragma once

#include <string>
#include <string_view>

#include "tools/report/plain_text.hpp"

namespace simrob::host {

/// For an element's content, or a quoted attribute.
inline std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        const bool is_special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
        escaped += is_special ? "&#" + std::to_string(letter) + ";" : std::string(1, letter);
    }
    return escaped;
}

}  // namespace simrob::host
