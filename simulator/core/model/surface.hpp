// How a surface meets tyres, sound and light.
#pragma once

#include <array>
#include <memory>
#include <optional>

namespace simrob::host {

struct Image;

inline constexpr double road_friction = 0.9;  ///< of rubber on dry asphalt

inline double reflectance_of(const std::array<float, 3>& colour) {
    return (colour[0] + colour[1] + colour[2]) / 3;
}

struct Surface {
    double friction = 0;
    double roughness = 0;      ///< to ultrasound: 0 is a mirror, and 1 scatters it every way
    double reflectance = 0.7;  ///< the share of infrared light that it returns
    bool glass = false;        ///< light passes through

    // With a texture, the reflectance at a point is the mean of its red, green and blue there, each times the tint.
    std::optional<std::array<float, 3>> tint;  ///< a mesh's material's colour, unless the reflectance is given
    std::shared_ptr<const Image> texture;      ///< loaded only if a sensor can see it

    bool operator==(const Surface&) const = default;
};

}  // namespace simrob::host
