// Makes the edits of polylines and of the task in a tree.
#pragma once

#include "io/editing/edit.hpp"

namespace simrob::host {

void set_polyline(Value& tree, const edit::SetPolyline& set);
void remove_polyline(Value& tree, const edit::RemovePolyline& remove);
void set_task(Value& tree, const edit::SetTask& set);

}  // namespace simrob::host
