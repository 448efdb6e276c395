// Rays against primitives, and primitives and meshes as triangles.
#pragma once

#include <vector>

#include "core/geometry/triangle.hpp"
#include "core/model/shape.hpp"

namespace simrob::host {

class RigidMesh;
struct Mesh;

struct OwnedShape {
    PlacedShape solid;
    EntityId owner = 0;
    std::uint32_t part = 0;           ///< of a robot: 0 for its body, and then its limbs
    const RigidMesh* mesh = nullptr;  ///< with one, the solid is only the box around it
};

/// Where a ray meets a surface.
struct Hit {
    double distance = infinity;
    Vec3 normal = Vec3::Zero();  ///< a unit vector, towards the side that the surface was modelled to face
    EntityId owner = 0;
    // On a mesh, as Facet has them.
    std::uint32_t part = 0;
    std::uint32_t place = 0;
    Vec3 weights = Vec3::Zero();  ///< of the triangle's corners
};

enum class Ray {
    solid,   ///< everything stops it
    light,   ///< it passes through glass
    facets,  ///< it passes through spheres and cylinders
};

/// How far a ray with a unit direction goes before it enters the solid: 0 from inside, infinity on a miss.
double ray_distance(const PlacedShape& solid, const Vec3& origin, const Vec3& direction);

/// False only if a solid misses a box that is given in the frame `pose`.
bool may_meet(const PlacedShape& solid, const Bounds& box, const Pose& pose);

/// The outward unit normal at a point of the solid's surface.
Vec3 normal_at(const PlacedShape& solid, const Vec3& point);

/// A coarse cylinder has 12 sides.
enum class Detail { fine, coarse };

/// Appends triangles for the side of a solid that faces `viewpoint`. On a curved solid they have a corner at the
/// nearest point and stay within 0.25% of the radius of the true surface, on a sphere along the line of sight `look`.
void append_facets(const OwnedShape& shape, const Vec3& viewpoint, const Vec3& look, std::vector<Facet>& facets,
                   Detail detail = Detail::fine);

/// A triangle of the ground that covers a disc.
Triangle ground_patch(const Vec3& centre, double radius);

/// Appends all twelve triangles of a box.
void append_box(const OwnedShape& box, std::vector<Facet>& facets);

/// Appends the triangles of a mesh, scaled and then placed, but for those that are too small to have a normal.
void append_mesh(const Mesh& mesh, const Vec3& scale, const Pose& pose, EntityId owner, std::vector<Facet>& facets);

}  // namespace simrob::host
