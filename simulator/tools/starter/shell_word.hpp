// Text as one word of a shell's command line.
#pragma once

#include <string>
#include <string_view>

namespace simrob::host {

/// Quoted if it needs to be, in a way that bash, zsh and fish read alike.
inline std::string as_shell_word(std::string_view text) {
    constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (!text.empty() && text.find_first_not_of(harmless) == std::string_view::npos) return std::string(text);
    std::string word = "'";
    for (const char letter : text) {
        // fish treats a backslash as an escape even between single quotes, so both go outside them.
        const bool needs_escape = letter == '\'' || letter == '\\';
        word += needs_escape ? std::string{'\'', '\\', letter, '\''} : std::string{letter};
    }
    return word + "'";
}

}  // namespace simrob::host
