#include "apps/viewer/graphics/shadow_volume.hpp"

#include <cmath>

namespace simrob::host::viewer {

ShadowVolume shadow_volume(const View& view, const Vec3& sun_direction, double spread, int texels) {
    constexpr double sizes_a_doubling = 4;
    const double width = std::exp2(std::ceil(std::log2(spread * view.distance) * sizes_a_doubling) / sizes_a_doubling);
    const Mat3 rotation =
        rotation_from(std::atan2(sun_direction.y(), sun_direction.x()), std::asin(-sun_direction.z()));

    // A low camera sees much more ground beyond its target than before it.
    const double ahead = 0.25 * width * std::cos(view.elevation);
    const Vec3 centre = view.target + rotation_from(view.heading).col(0) * ahead;
    const double texel = width / texels;
    const Vec3 snapped = (rotation.transpose() * centre / texel).array().round() * texel;

    constexpr double tallest_caster = 20;  // m
    return {{rotation * snapped, rotation}, width, 2 * (width + tallest_caster)};
}

}  // namespace simrob::host::viewer
