#include "apps/viewer/cameras/sight_lines.hpp"

#include <algorithm>

#include "apps/viewer/appearance.hpp"

namespace simrob::host::viewer {
namespace {

/// The multiple of `way` at which a ray meets a triangle, or infinity. The method of Moeller and Trumbore.
double crossing(const Vec3& from, const Vec3& way, const std::array<Vec3, 3>& triangle) {
    const Vec3 first_edge = triangle[1] - triangle[0];
    const Vec3 second_edge = triangle[2] - triangle[0];
    const Vec3 normal = first_edge.cross(second_edge);
    const double approach = -way.dot(normal);
    if (approach == 0) return infinity;
    const Vec3 offset = from - triangle[0];
    const Vec3 swept = offset.cross(way);
    const double u = second_edge.dot(swept) / approach;
    const double v = -first_edge.dot(swept) / approach;
    const double along = offset.dot(normal) / approach;
    if (u < 0 || v < 0 || u + v > 1 || along < 0) return infinity;
    return along;
}

/// Whether the line from `from` to `from + way` may meet a box.
bool may_meet(const Vec3& from, const Vec3& way, const Bounds& box) {
    constexpr double margin = 1e-9;
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = (box.min()[axis] - margin - from[axis]) / way[axis];
        const double high = (box.max()[axis] + margin - from[axis]) / way[axis];
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves;
}

}  // namespace

void SightLines::follow(const World& world) {
    bounds_ = world.bounds();
    bodies_.clear();
    for (const Object& object : world.objects) {
        Body& body = bodies_.emplace_back(Body{object.geom, object.moves(), glass_parts(object)});
        const Mesh& mesh = mesh_of(object.geom);
        for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
            if (lets_light_through(mesh.materials[mesh.parts[i].material])) body.is_clear[i] = true;
        }
    }
}

const std::vector<SightLines::Patch>& SightLines::patches_of(const Geom& geom) const {
    const Mesh& mesh = mesh_of(geom);
    const auto [entry, is_new] = patches_.try_emplace(&mesh, geom.mesh, std::vector<Patch>());
    std::vector<Patch>& patches = entry->second.second;
    for (std::size_t index = 0; is_new && index < mesh.parts.size(); ++index) {
        const MeshPart& part = mesh.parts[index];
        constexpr std::size_t patch_size = 64;
        for (std::size_t i = 0; i < part.triangles.size(); ++i) {
            if (i % patch_size == 0) patches.push_back({index});
            std::array<Vec3, 3>& corners = patches.back().triangles.emplace_back();
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const auto [x, y, z] = part.vertices[part.triangles[i][corner]].position;
                corners[corner] = {x, y, z};
                patches.back().bounds.extend(corners[corner]);
            }
        }
    }
    return patches;
}

double SightLines::free_fraction(const Vec3& from, const Vec3& to, const Body& body, const Pose& pose) const {
    const Vec3 start = pose.to_local(from);
    const Vec3 way = pose.to_local(to) - start;
    if (!may_meet(start, way, body.geom.envelope().bounds())) return 1;

    const Vec3 mesh_start = start.cwiseQuotient(scale_of(body.geom));
    const Vec3 mesh_way = way.cwiseQuotient(scale_of(body.geom));
    double free = 1;
    for (const Patch& patch : patches_of(body.geom)) {
        if ((!body.is_clear.empty() && body.is_clear[patch.part]) || !may_meet(mesh_start, mesh_way, patch.bounds))
            continue;
        for (const auto& triangle : patch.triangles) {
            free = std::min(free, crossing(mesh_start, mesh_way, triangle));
        }
    }
    return free;
}

double SightLines::free_fraction(const Vec3& from, const Vec3& to, const PlacedShape& solid) const {
    return free_fraction(from, to, Body{{.shape = solid.shape}}, solid.pose);
}

double SightLines::free_fraction(const Vec3& from, const Vec3& to) const {
    double free = 1;
    for (const Body& body : bodies_) {
        if (!body.moves) free = std::min(free, free_fraction(from, to, body, body.geom.pose));
    }
    return free;
}

std::optional<Strike> SightLines::strike(const Vec3& from, const Vec3& to, const Situation& situation,
                                         const std::function<bool(Entity)>& counts) const {
    Strike first;
    const auto consider = [&](Entity entity, double fraction) {
        if (fraction < first.fraction && counts(entity)) first = {entity, fraction};
    };
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        consider({Entity::Kind::object, i}, free_fraction(from, to, bodies_[i], situation.now.objects[i]));
    }
    for (std::size_t i = 0; i < situation.robots.size(); ++i) {
        const Entity robot{Entity::Kind::robot, i};
        const Bounds box = situation.extent_of(robot);
        consider(robot,
                 free_fraction(from, to, {Shape::box(box.sizes()), situation.pose_of(robot) * Pose{box.center()}}));
    }
    return first.fraction < 1 ? std::optional(first) : std::nullopt;
}

}  // namespace simrob::host::viewer
