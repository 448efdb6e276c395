// Laying one value tree over another, as `extends`, `model` and `--set` do.
#pragma once

#include <string_view>

#include "model/value.hpp"

namespace simrob {

/// Where a robot keeps the parameters that were written for a controller that has since been replaced.
inline constexpr const char* inherited_params_key = "(inherited params)";

/// Mappings merge. Lists of mappings merge by `name`, and other items are appended. Anything else is replaced.
void merge(Value& base, const Value& over);

/// Gives `value` to a dotted path, whose steps are keys, names of list items or their indices from 0.
/// Missing mappings are created.
void set_by_path(Value& root, std::string_view path, Value value);

/// Drops every list item and entry that holds `remove: true`.
void drop_removed(Value& tree);

/// Whether this is a mapping like {uniform: [a, b]}.
bool is_random_draw(const Value& value);

}  // namespace simrob
