// The dots by which a picked object or robot is turned and resized.
#pragma once

#include "apps/viewer/editing/tool.hpp"

namespace simrob::host::viewer {

/// The first three resize along the object's own axes.
enum class Grip { along_x, along_y, along_z, turn, body };

struct Handle {
    Grip grip = Grip::body;
    Vec3 position;
};

/// Only those that can be dragged well from `eye`: none for an axis that points at it, and none so near the middle
/// that it would be taken in place of the body. `reach` is the angle within which a click takes a handle.
std::vector<Handle> handles_of(const Situation& situation, Entity entity, const Vec3& eye, double reach);

std::optional<Handle> handle_under(const Pointer& pointer, const Situation& situation, Entity entity);
void sketch_handles(Sketch& sketch, const Situation& situation, Entity entity);

}  // namespace simrob::host::viewer
