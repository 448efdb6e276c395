// Laying one value tree over another, as `extends`, `model` and `--set` do.
#pragma once

#include <string_view>

#include "core/model/value.hpp"

namespace simrob::host {

/// That of a robot that names none.
inline constexpr const char* default_controller = "constant";

/// Where a robot keeps the parameters that were written for a controller that has since been replaced.
inline constexpr const char* inherited_params_key = "(inherited params)";

/// A step of a path that means index 0 even if some item is named "0".
inline constexpr const char* first_item = "(first)";

/// Mappings merge, unless they are of different kinds. Lists of mappings merge by `name`, and other items are appended.
/// Anything else is replaced.
void merge(Value& base, const Value& over);

/// Gives `value` to a dotted path, whose steps are keys, names of list items or their indices from 0.
/// Missing mappings are created.
void set_by_path(Value& root, std::string_view path, Value value);

/// Drops the items or entries of `parent` that hold `remove: true`. An item that holds nothing else but its name was
/// never merged with anything, which is an error.
void drop_removed_items(Value& parent);
/// The same throughout a tree. Until then the marks stay, since they may be meant for a model that is merged later.
void drop_removed(Value& tree);

/// A robot without a name takes its model's, with its index added if that is taken, so that it can be merged by name.
void name_robots(Value& scenario);

/// Whether this is a mapping like {uniform: [a, b]}.
bool is_random_draw(const Value& value);

}  // namespace simrob::host
