#include "core/geometry/model.hpp"

#include <algorithm>

#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

/// In all that StaticGeometry takes from them.
bool are_indexed_alike(const Object& one, const Object& other) {
    const auto kind = [](const Object& object) {
        return std::tuple(object.moves(), object.geom.mesh.get(), std::tie(object.surface, object.part_surfaces));
    };
    const auto place = [](const Geom& geom) {
        return std::tie(geom.pose.position, geom.pose.rotation, geom.mesh_scale, geom.shape.kind, geom.shape.half_size);
    };
    return kind(one) == kind(other) && (one.moves() || place(one.geom) == place(other.geom));
}

bool are_fixed_alike(const Scenario& one, const Scenario& other) {
    const auto ground = [](const World& world) {
        return world.ground ? std::optional(world.ground->surface) : std::nullopt;
    };
    return one.instruction_set == other.instruction_set && ground(one.world) == ground(other.world) &&
           std::ranges::equal(one.world.objects, other.world.objects, are_indexed_alike);
}

StaticGeometry geometry_for(const Scenario& scenario, const Model* earlier) {
    if (earlier == nullptr) return StaticGeometry(scenario.world, scenario.instruction_set);
    if (are_fixed_alike(scenario, earlier->scenario)) return earlier->geometry;
    const std::optional<EntityId> base = earlier->geometry.base_id();
    const bool has_same_base = base && *base < scenario.world.objects.size() &&
                               scenario.instruction_set == earlier->scenario.instruction_set &&
                               are_indexed_alike(scenario.world.objects[*base], earlier->scenario.world.objects[*base]);
    return StaticGeometry(scenario.world, scenario.instruction_set, has_same_base ? &earlier->geometry : nullptr);
}

}  // namespace

Model::Model(Scenario drawn, const Model* earlier)
    : scenario(std::move(drawn)), geometry(geometry_for(scenario, earlier)) {
    if (earlier != nullptr && earlier->scenario.instruction_set != scenario.instruction_set) earlier = nullptr;
    for (const Object& object : scenario.world.objects) {
        if (object.moves()) add_mesh(object.geom, object.part_surfaces, earlier);
    }
    const auto add_piece = [&](const BodyDescription& piece) {
        for (const BodyPart& part : piece.body) {
            add_mesh(part.collision, {}, earlier);
        }
    };
    for (const RobotEntry& robot : scenario.robots) {
        add_piece(robot.description);
        std::ranges::for_each(robot.description.limbs, add_piece);
    }
}

Model::MeshKey Model::key_of(const Geom& geom, std::span<const Surface> parts) {
    std::vector<bool> glass(parts.size());
    std::transform(parts.begin(), parts.end(), glass.begin(), std::mem_fn(&Surface::glass));
    return {geom.mesh.get(), geom.mesh_scale.x(), geom.mesh_scale.y(), geom.mesh_scale.z(), glass};
}

void Model::add_mesh(const Geom& geom, std::span<const Surface> parts, const Model* earlier) {
    if (!geom.mesh) return;
    const MeshKey key = key_of(geom, parts);
    std::shared_ptr<const RigidMesh>& mesh = meshes_[key];
    if (!mesh && earlier != nullptr && earlier->meshes_.contains(key)) mesh = earlier->meshes_.at(key);
    if (!mesh)
        mesh = std::make_shared<const RigidMesh>(geom, std::get<std::vector<bool>>(key), scenario.instruction_set);
}

std::shared_ptr<const RigidMesh> Model::mesh_of(const Object& moving_object) const {
    return moving_object.geom.mesh ? meshes_.at(key_of(moving_object.geom, moving_object.part_surfaces)) : nullptr;
}

std::shared_ptr<const RigidMesh> Model::mesh_of(const BodyPart& part) const {
    return part.collision.mesh ? meshes_.at(key_of(part.collision, {})) : nullptr;
}

bool Model::has_geometry_of(const Model& other) const {
    return are_fixed_alike(scenario, other.scenario);
}

}  // namespace simrob::host
