// JSON into the value tree. yaml-cpp refuses or misreads some valid JSON, such as surrogate pairs.
#pragma once

#include <optional>
#include <string>

#include "core/model/value.hpp"

namespace simrob::host {

struct JsonReading {
    std::optional<Value> tree;  ///< nothing if the text is not valid JSON
    Location end;               ///< where the parser stopped
};

/// Each value gets `origin`, with its own line if that is a file.
JsonReading parse_json(const std::string& text, const Location& origin);

}  // namespace simrob::host
