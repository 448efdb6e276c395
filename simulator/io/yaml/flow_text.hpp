// A value tree as one line of YAML.
#pragma once

#include "core/model/value.hpp"

namespace simrob::host {

/// `parse_yaml` reads it back as the same tree.
std::string as_flow_text(const Value& value);

}  // namespace simrob::host
