// Works out with Recast where a person's centre can be, tile by tile.
#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "core/geometry/static_geometry.hpp"
#include "core/model/errors.hpp"
#include "core/model/world.hpp"
#include "core/people/transport/transport_script.hpp"

namespace simrob::host {

/// Detour's points: x, height and y, in single precision and so measured from a nearby origin.
using DetourPoint = std::array<float, 3>;

/// Detour has a cost for each of 64 kinds of area. Kind n costs this to the power of n.
inline constexpr double cost_step = 1.15;

/// The kind of area whose cost is nearest.
inline unsigned char area_costing(double cost) {
    return static_cast<unsigned char>(
        std::clamp(std::round(std::log(cost) / std::log(cost_step)), 0.0, DT_MAX_AREAS - 1.0));
}

/// A ride in a lift, either way. It is one of Detour's off-mesh connections.
struct LiftLink {
    Leg upwards;
    std::array<Vec3, 2> ends;
    double cost = 0;  ///< of each metre of height

    bool operator==(const LiftLink&) const = default;
};

struct NavmeshOrder {
    Bounds extent;
    double radius = 0;  ///< of the slimmest person
    double height = 0;  ///< of the tallest
    Location blame;
    std::vector<PlacedShape> shafts;  ///< nobody walks into a lift by themselves
    std::vector<LiftLink> links;      ///< Detour knows each by its index
};

struct Navmesh {
    /// Searches mark polygons for a while, so each crowd works on a copy.
    Navmesh copy() const;

    NavmeshOrder order;
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> polygons{dtAllocNavMesh(), dtFreeNavMesh};
    std::vector<std::vector<PlaceId>> places;  ///< by tile and polygon: the smallest that it is in
    Vec3 origin = Vec3::Zero();
    double clearance = 0;  ///< between its edges and the walls, to within half a cell

    DetourPoint to_detour(const Vec3& point) const {
        const Eigen::Vector3f local = (point - origin).cast<float>();
        return {local.x(), local.z(), local.y()};
    }
    Vec3 from_detour(const float* point) const { return origin + Vec3(point[0], point[2], point[1]); }
};

/// Throws InputError if the world is too large.
Navmesh build_navmesh(const World& world, const StaticGeometry& geometry, const NavmeshOrder& order);

}  // namespace simrob::host
