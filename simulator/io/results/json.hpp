// JSON output.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

namespace simrob::host {

using Json = nlohmann::ordered_json;

/// JSON has no infinity or NaN, so those become "inf", "-inf" and "nan".
inline Json json_number(double value) {
    if (std::isfinite(value)) return value + 0.0;  // no negative zero
    return std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf";
}

template <typename Numbers>
Json json_numbers(const Numbers& values) {
    Json list = Json::array();
    for (const double value : values) {
        list.push_back(json_number(value));
    }
    return list;
}

/// One line. Names that are not valid UTF-8 get replacement characters.
std::string to_text(const Json& json);

/// A mapping as indented lines for people to read, with numbers rounded.
std::string as_outline(const Json& mapping, const std::string& indent = {});

}  // namespace simrob::host
