// A value tree as lines of YAML, in the style of the bundled files.
#pragma once

#include "core/model/value.hpp"

namespace simrob::host {

/// The lines of a mapping's entry, or of a list's item, whose key or dash stands in the column `indent`.
std::string block_text(const Value& value, std::size_t indent, bool is_item);

/// All entries of a mapping.
std::string document_text(const Value& mapping);

}  // namespace simrob::host
