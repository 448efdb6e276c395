// Makes edits in the tree that a seed drew, as a user would in a text editor.
#pragma once

#include <span>

#include "formats/library.hpp"
#include "model/edit.hpp"

namespace simrob {

/// An edit of something that is not there, or that adds what is, does nothing.
Value with_edits(Value tree, std::span<const Edit> edits, Library& library);

/// A robot's entry in such a tree, or null.
const Value* find_robot(const Value& tree, const std::string& name);

}  // namespace simrob
