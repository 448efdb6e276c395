#include "tools/cameras/scene_queries.hpp"

#include <algorithm>
#include <utility>

#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {

double free_fraction(const Vec3& from, const Vec3& to, const PlacedShape& solid) {
    const double length = (to - from).norm();
    const Vec3 direction = (to - from).normalized();
    double distance = ray_distance(solid, from, direction);
    if (distance == 0) distance = length - ray_distance(solid, to, -direction);  // from inside, where it leaves
    return distance >= 0 && distance < length ? distance / length : 1;
}

void SceneQueries::follow(const World& world) {
    bounds_ = world.bounds();
    bodies_.clear();
    auto earlier = std::exchange(indices_, {});
    for (const Object& object : world.objects) {
        Body& body = bodies_.emplace_back(Body{object.geom, object.moves(), glass_parts(object)});
        const Mesh& mesh = mesh_of(object.geom);
        for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
            if (lets_light_through(mesh.materials[mesh.parts[i].material])) body.is_clear[i] = true;
        }
        indices_.insert(earlier.extract(object.geom.mesh));
    }
}

const SurfaceIndex& SceneQueries::index_of(const Body& body) const {
    auto& indices = indices_[body.geom.mesh];
    if (const auto known = indices.find(body.is_clear); known != indices.end()) return known->second;
    Nearby surfaces;
    surfaces.facets.reserve(body.geom.mesh->triangle_count());
    append_mesh(*body.geom.mesh, Vec3::Ones(), {}, 0, surfaces.facets);
    const auto is_clear = [&](EntityId /*owner*/, std::uint32_t part) -> bool { return body.is_clear[part]; };
    return indices.try_emplace(body.is_clear, std::move(surfaces), is_clear, "").first->second;
}

double SceneQueries::fraction_before(const Body& body, const Pose& pose, const Vec3& from, const Vec3& to) const {
    const Geom& geom = body.geom;
    if (!geom.mesh) return body.is_clear.front() ? 1 : viewer::free_fraction(from, to, {geom.shape, pose});
    const Vec3 start = pose.to_local(from).cwiseQuotient(geom.mesh_scale);
    const Vec3 way = pose.to_local(to).cwiseQuotient(geom.mesh_scale) - start;
    const double length = way.norm();
    const PlacedShape box{Shape::box(geom.mesh->bounds.sizes()), {geom.mesh->bounds.center()}};
    if (!std::isnormal(length) || ray_distance(box, start, way / length) > length) return 1;
    return std::min(index_of(body).trace(start, way / length, length, Ray::light).distance / length, 1.0);
}

double SceneQueries::free_fraction(const Vec3& from, const Vec3& to) const {
    double free = 1;
    for (const Body& body : bodies_) {
        if (!body.moves) free = std::min(free, fraction_before(body, body.geom.pose, from, to));
    }
    return free;
}

std::optional<EntityHit> SceneQueries::first_hit(const Vec3& from, const Vec3& to, const Situation& situation,
                                                 const std::function<bool(Entity)>& counts) const {
    EntityHit first;
    const auto consider = [&](Entity entity, double fraction) {
        if (fraction < first.fraction && counts(entity)) first = {entity, fraction};
    };
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        consider({Entity::Kind::object, i}, fraction_before(bodies_[i], situation.now.objects[i], from, to));
    }
    for (std::size_t i = 0; i < situation.robots.size(); ++i) {
        const Entity robot{Entity::Kind::robot, i};
        const Bounds box = situation.extent_of(robot);
        const PlacedShape solid{Shape::box(box.sizes()), situation.pose_of(robot) * Pose{box.center()}};
        consider(robot, viewer::free_fraction(from, to, solid));
    }
    return first.fraction < 1 ? std::optional(first) : std::nullopt;
}

}  // namespace simrob::host::viewer
