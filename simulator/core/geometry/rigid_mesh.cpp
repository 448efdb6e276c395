#include "core/geometry/rigid_mesh.hpp"

#include <algorithm>

#include "core/geometry/facings.hpp"
#include "core/model/world.hpp"

namespace simrob::host {
namespace {

/// A robot's mesh has one surface. Its facets' `part` is then 0, so that it adds nothing to that of a limb.
Nearby centred_facets(const Geom& geom, bool has_one_surface) {
    Nearby all;
    append_mesh(*geom.mesh, geom.mesh_scale, {-geom.envelope().pose.position}, 0, all.facets);
    for (Facet& facet : all.facets) {
        if (has_one_surface) facet.part = 0;
    }
    return all;
}

}  // namespace

RigidMesh::RigidMesh(const Geom& geom, const std::vector<bool>& glass_parts, const std::string& instruction_set)
    : index_(
          centred_facets(geom, glass_parts.empty()),
          [&](EntityId /*owner*/, std::uint32_t part) { return part < glass_parts.size() && glass_parts[part]; },
          instruction_set),
      facings_(find_facings(facets())) {
    std::vector<BoundsTree::Item> items(facets().size());
    for (std::uint32_t place = 0; place < items.size(); ++place) {
        items[place] = {facets()[place].triangle.bounds(), place};
    }
    tree_ = BoundsTree(std::move(items));
}

Hit RigidMesh::trace(const OwnedShape& shape, const Vec3& origin, const Vec3& direction, double range, Ray ray) const {
    const Pose& pose = shape.solid.pose;
    Hit hit = index_.trace(pose.to_local(origin), pose.turn_to_local(direction), range, ray);
    hit.normal = pose.turn_to_parent(hit.normal);
    hit.owner = shape.owner;
    return hit;
}

void RigidMesh::collect(const OwnedShape& shape, const Vec3& centre, double radius, std::vector<Facet>& found) const {
    thread_local Nearby nearby;
    nearby.facets.clear();
    index_.collect(shape.solid.pose.to_local(centre), radius, nearby);
    for (const Facet& facet : nearby.facets) {
        found.push_back({facet.triangle.placed(shape.solid.pose), shape.owner, shape.part + facet.part, facet.place});
    }
}

}  // namespace simrob::host
