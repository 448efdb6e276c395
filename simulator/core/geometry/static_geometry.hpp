// Everything that never moves: the ground, and the objects indexed for rays and proximity.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry/bounds_tree.hpp"
#include "core/geometry/surface_index.hpp"
#include "core/model/surface.hpp"

namespace simrob::host {

class BeamFan;
struct MeshPart;
struct World;

/// Where a ray has hit the texture of a part of a mesh.
Vec2 texture_point(const MeshPart& part, const Hit& hit);

class StaticGeometry {
public:
    /// `instruction_set` is as for SurfaceIndex. The base of `same_base`, if it has one, is the same in this world.
    explicit StaticGeometry(const World& world, const std::string& instruction_set = {},
                            const StaticGeometry* same_base = nullptr);

    /// The object that has an index of its own, which other worlds can share: a large mesh that holds all the rest.
    std::optional<EntityId> base_id() const { return base_id_; }

    /// The first surface along a unit direction. Its distance is infinity if there is none within `range`.
    Hit trace(const Vec3& origin, const Vec3& direction, double range, Ray ray = Ray::solid) const;
    double cast(const Vec3& origin, const Vec3& direction, double range) const {
        return trace(origin, direction, range).distance;
    }

    /// The distances that `trace` gives for light along many directions. Faster, if neighbours lie close together.
    void shine(const Vec3& origin, std::span<const Vec3> directions, double range, std::span<double> distances) const;
    /// The same for the beams of a fan at `pose`.
    void scan(const BeamFan& fan, const Pose& pose, double range, std::span<double> distances) const;

    /// The fixed objects, and not the ground.
    const SurfaceIndex& objects() const { return index_; }

    /// Replaces `found` with all that reaches into a ball, and perhaps a little more, in a repeatable order.
    void collect(const Vec3& centre, double radius, Nearby& found) const;

    /// Replaces `found` with the boxes, cylinders and spheres that may reach into a region, in their order.
    void collect_solids(const Bounds& region, std::vector<OwnedShape>& found) const;

    /// Whether a point is under the ground, or inside a box, cylinder or sphere.
    bool is_in_solid(const Vec3& point) const;

    bool has_ground() const { return has_ground_; }
    EntityId ground_id() const { return static_cast<EntityId>(is_mesh_.size()); }

    // Of anything in the world, whether it moves or not.
    bool is_mesh(EntityId owner) const { return owner < ground_id() && is_mesh_[owner]; }
    const Surface& surface(EntityId owner, std::uint32_t part = 0) const;

private:
    SurfaceIndex build_index(const World& world, const std::string& instruction_set, const StaticGeometry* same_base);
    /// Returns false, and does nothing, if tracing each beam is the quicker way.
    bool scan_solids(const BeamFan& fan, const Pose& pose, double range, std::span<double> distances) const;
    double ground_distance(const Vec3& origin, const Vec3& direction) const;

    bool has_ground_;
    bool has_fixed_meshes_ = false;
    std::vector<bool> is_mesh_;                   ///< of each object
    std::vector<std::vector<Surface>> surfaces_;  ///< of each object and the ground: one, or one for each part
    std::vector<OwnedShape> solids_;
    std::vector<bool> is_glass_;  ///< as `solids_`
    WideTree solid_tree_;
    std::optional<EntityId> base_id_;
    std::optional<SurfaceIndex> base_;
    SurfaceIndex index_;
};

}  // namespace simrob::host
