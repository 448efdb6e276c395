// The objects that lifts, signposts and traffic bring into a world.
#pragma once

#include "core/model/value.hpp"
#include "core/model/world.hpp"

namespace simrob::host {

inline Geom box_at(const Pose& pose, const Vec3& size, const Colour& colour) {
    return {.pose = pose, .shape = Shape::box(size), .colour = colour};
}

/// `blame` fails if its name is taken.
inline Object& add_fitting(std::vector<Object>& objects, Object object, const Value& blame) {
    if (std::ranges::count(objects, object.name, &Object::name) > 0)
        blame.fail("this makes an object named '" + object.name + "', and there is one already; rename one of the two");
    object.surface.friction = road_friction;
    if (const std::optional<Colour>& colour = object.geom.colour) object.surface.reflectance = reflectance_of(*colour);
    return objects.emplace_back(std::move(object));
}

}  // namespace simrob::host
