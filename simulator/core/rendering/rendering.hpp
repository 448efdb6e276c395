// Pictures of a world, traced with rays, so that they need no display and repeat bit for bit.
#pragma once

#include <span>

#include "core/geometry/model.hpp"
#include "core/model/snapshot.hpp"
#include "core/rendering/lens.hpp"

namespace simrob::host {

/// It shares what it can with the scenery of `earlier`.
std::shared_ptr<const Scenery> make_scenery(const Model& model, const Textures& textures, const Model* earlier);

/// One picture to be taken.
struct Shot {
    const World& world;
    const Scenery& scenery;
    const Snapshot& now;  ///< only its time, poses and population count
    const Lens& lens;
    Pose pose;  ///< it looks along +x, with +z up

    double farthest = 1e5;               ///< along the axis
    std::optional<std::size_t> carrier;  ///< a robot, whose parts are left out where they hold the camera
    bool sees_carrier = true;            ///< otherwise all its parts are
    double ceiling = infinity;           ///< all above this height is left out
    bool marks_metres = false;           ///< with a faint chequer on the ground
    float exposure = 1;                  ///< a factor on all light
};

/// Red, green and blue of each pixel, row by row from the top. White is 1.
void render_colours(const Shot& shot, std::span<float> colours);

/// The distance of each pixel along the axis; infinity if it meets nothing. It looks through glass.
void render_depths(const Shot& shot, std::span<float> depths);

}  // namespace simrob::host
