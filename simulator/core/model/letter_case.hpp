// Names that users type match in any letter case.
#pragma once

#include <string>

namespace simrob::host {

/// With ASCII letters in lower case, whatever the locale.
inline std::string lower_case(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return text;
}

}  // namespace simrob::host
