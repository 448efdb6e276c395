#include "geometry/rigid_mesh.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "model/world.hpp"

namespace simrob {
namespace {

Nearby centred_facets(const Figure& figure) {
    Nearby all;
    append_mesh(*figure.mesh, figure.mesh_scale, {-figure.envelope().pose.position}, 0, all.facets);
    return all;
}

/// For each corner of each facet, a number that it shares with all that are at the same point.
std::vector<std::size_t> weld(const std::vector<Facet>& facets) {
    std::map<std::array<double, 3>, std::size_t> numbers;
    std::vector<std::size_t> corners;
    for (const Facet& facet : facets) {
        for (const Vec3& corner : facet.triangle.corners) {
            corners.push_back(numbers.try_emplace({corner.x(), corner.y(), corner.z()}, corners.size()).first->second);
        }
    }
    return corners;
}

/// A connected piece is closed if each of its edges is run along as often one way as the other. The sign of its volume
/// then tells which way its triangles were wound.
std::vector<std::int8_t> find_facings(const std::vector<Facet>& facets) {
    const std::vector<std::size_t> corners = weld(facets);
    boost::disjoint_sets_with_storage<> pieces(corners.size());
    std::map<std::pair<std::size_t, std::size_t>, int> balances;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t from = corners[i];
        const std::size_t to = corners[i - i % 3 + (i + 1) % 3];
        pieces.union_set(from, to);
        balances[std::minmax(from, to)] += from < to ? 1 : -1;
    }
    std::vector<bool> is_open(corners.size());
    for (const auto& [edge, balance] : balances) {
        if (balance != 0) is_open[pieces.find_set(edge.first)] = true;
    }
    std::vector<double> volumes(corners.size());
    for (std::size_t i = 0; i < facets.size(); ++i) {
        const auto& [a, b, c] = facets[i].triangle.corners;
        volumes[pieces.find_set(corners[3 * i])] += a.cross(b).dot(c) / 6;
    }
    std::vector<std::int8_t> facings(facets.size());
    for (std::size_t i = 0; i < facets.size(); ++i) {
        constexpr double least_volume = 1e-12;  // m^3; a sheet that was given both its faces has none
        const std::size_t piece = pieces.find_set(corners[3 * i]);
        if (!is_open[piece] && std::abs(volumes[piece]) > least_volume) facings[i] = volumes[piece] > 0 ? 1 : -1;
    }
    return facings;
}

}  // namespace

RigidMesh::RigidMesh(const Figure& figure, const std::vector<bool>& glass_parts, const std::string& instruction_set)
    : index_(
          centred_facets(figure),
          [&](EntityId /*owner*/, std::uint32_t part) { return part < glass_parts.size() && glass_parts[part]; },
          instruction_set),
      facings_(find_facings(facets())) {
    std::vector<Bounds> boxes(facets().size());
    std::ranges::transform(facets(), boxes.begin(), [](const Facet& facet) { return facet.triangle.bounds(); });
    tree_ = BoundsTree(std::move(boxes));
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
        found.push_back({facet.triangle.placed(shape.solid.pose), shape.owner, facet.part, facet.place});
    }
}

std::shared_ptr<const RigidMesh> RigidMeshCache::get(const Figure& figure, const std::vector<bool>& glass_parts) {
    if (!figure.mesh) return nullptr;
    const Vec3& scale = figure.mesh_scale;
    auto& mesh = made_[{figure.mesh.get(), scale.x(), scale.y(), scale.z(), glass_parts}];
    if (!mesh) mesh = std::make_shared<const RigidMesh>(figure, glass_parts, instruction_set_);
    return mesh;
}

}  // namespace simrob
