// Changes the text of a YAML file so that it holds another tree, and keeps its comments and its other lines.
#pragma once

#include "core/model/value.hpp"

namespace simrob::host {

/// `written` is what `text` parses to, and `wanted` a changed copy of that. If the text's layout is too unusual to
/// patch, as with anchors, it is written anew below its leading comments.
std::string patched_text(const std::string& text, const Value& written, const Value& wanted);

/// The comment lines before the first key.
std::string leading_comments(const std::string& text);

/// Apart from where they were written, and from the order of their keys.
bool are_equivalent(const Value& one, const Value& other);

}  // namespace simrob::host
