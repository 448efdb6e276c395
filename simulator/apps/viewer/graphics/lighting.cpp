#include "apps/viewer/graphics/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "io/files/file_source.hpp"

namespace simrob::host::viewer {
namespace {

/// 3DS has no directional lights, so a light may also be the sun by its name.
bool is_sun(const Light& light) {
    return light.kind == Light::Kind::directional || lower_case(light.name) == "sun";
}

/// In the mesh's frame. A point light has no direction of its own, and shines at the origin.
Vec3 direction_of(const Light& light) {
    return light.kind == Light::Kind::point && !light.position.isZero() ? -light.position : light.direction;
}

Lamp lamp_from(const Light& light, const Geom& geom) {
    const Vec3 position = geom.pose.to_parent(light.position.cwiseProduct(geom.mesh_scale));
    // Files do not say how far a light carries, so it is made to reach the floor of its mesh.
    Bounds floor = transformed(geom.envelope().bounds(), geom.pose);
    floor.max().z() = floor.min().z();
    return {.position = position,
            .direction = (geom.pose.rotation * light.direction.cwiseProduct(geom.mesh_scale)).normalized(),
            .colour = light.colour,
            .cone = light.kind == Light::Kind::spot ? light.cone : 0,
            .reach = std::max(floor.exteriorDistance(position), 0.02 * floor.diagonal().norm())};
}

}  // namespace

Lighting::Lighting(const World& world) {
    bool has_sun = false;
    for (const Object& object : world.objects) {
        const Geom& geom = object.geom;
        if (!geom.mesh) continue;
        for (const Light& light : geom.mesh->lights) {
            if (!is_sun(light)) {
                lamps.push_back(lamp_from(light, geom));
            } else if (!has_sun) {
                has_sun = true;
                sun_direction = (geom.pose.rotation * direction_of(light).cwiseProduct(geom.mesh_scale)).normalized();
                sun_colour = light.colour;
            }
        }
    }
    // Where lamps light the world, the stand-in sun is there for its shadows only.
    if (!has_sun && !lamps.empty()) sun_colour = {0.7F, 0.7F, 0.68F};
}

std::vector<Lamp> Lighting::lamps_near(const Vec3& point, std::size_t count) const {
    if (lamps.size() <= count) return lamps;
    const auto distance = [&](const Lamp& lamp) { return (lamp.position - point).norm(); };
    std::vector<Lamp> nearest(count + 1);
    std::ranges::partial_sort_copy(lamps, nearest, {}, distance, distance);
    const double first_left_out = distance(nearest.back());
    nearest.pop_back();
    if (first_left_out == 0) return nearest;
    for (Lamp& lamp : nearest) {
        constexpr double fading_share = 0.25;
        lamp.strength = std::min((1 - distance(lamp) / first_left_out) / fading_share, 1.0);
    }
    return nearest;
}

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
