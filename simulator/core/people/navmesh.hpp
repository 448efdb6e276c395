// Works out with Recast where a person's centre can be, tile by tile.
#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "core/geometry/static_geometry.hpp"
#include "core/model/errors.hpp"
#include "core/model/world.hpp"

namespace simrob::host {

/// Detour's points: x, height and y, in single precision and so measured from a nearby origin.
using DetourPoint = std::array<float, 3>;

struct NavmeshOrder {
    Bounds extent;
    double radius = 0;  ///< of the slimmest person
    double height = 0;  ///< of the tallest
    Location blame;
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
