// The part of the world in which the window draws shadows.
#pragma once

#include "tools/cameras/view.hpp"

namespace simrob::host::viewer {

/// The box of space that the shadow map covers.
struct ShadowVolume {
    Pose pose;  ///< of its centre; x is the way that light travels
    double width = 0;
    double depth = 0;  ///< along x
};

/// Covers `spread` times the view's distance, in steps of whole texels so that shadows keep still as the view moves.
ShadowVolume shadow_volume(const View& view, const Vec3& sun_direction, double spread, int texels);

}  // namespace simrob::host::viewer
