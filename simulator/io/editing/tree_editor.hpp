// Makes edits in the tree that a seed drew, as a user would in a text editor.
#pragma once

#include <span>

#include "io/editing/edit.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// An edit of something that is not there, or that adds what is, does nothing.
Value with_edits(Value tree, std::span<const Edit> edits, AssetCache& assets);

/// A robot's entry in such a tree, or null.
const Value* find_robot(const Value& tree, const std::string& name);

}  // namespace simrob::host
