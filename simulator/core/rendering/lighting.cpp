#include "core/rendering/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/letter_case.hpp"

namespace simrob::host {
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

}  // namespace simrob::host
