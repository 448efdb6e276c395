// All that never changes in an episode. Any number of states and threads may share one.
#pragma once

#include <map>
#include <tuple>

#include "core/geometry/static_geometry.hpp"
#include "core/model/robot.hpp"
#include "core/model/scenario.hpp"

namespace simrob::host {

class RigidMesh;
class Scenery;
struct Navmesh;

class Model {
public:
    /// It shares with `earlier` the ray structures that are the same in both, and builds the others.
    explicit Model(Scenario drawn, const Model* earlier = nullptr);

    Scenario scenario;
    StaticGeometry geometry;
    // An episode adds these as it starts, before anyone else has the model.
    std::shared_ptr<const std::vector<RobotModel>> robots;
    std::shared_ptr<const Navmesh> navmesh;  ///< null without people
    std::shared_ptr<const Scenery> scenery;  ///< null without a camera

    // Null for one without a mesh.
    std::shared_ptr<const RigidMesh> mesh_of(const Object& moving_object) const;
    std::shared_ptr<const RigidMesh> mesh_of(const BodyPart& part) const;

    /// Whether the ground and the objects that do not move are the same.
    bool has_geometry_of(const Model& other) const;

private:
    /// A mesh, its scale, and which of its parts are glass.
    using MeshKey = std::tuple<const Mesh*, double, double, double, std::vector<bool>>;

    static MeshKey key_of(const Geom& geom, std::span<const Surface> parts);
    void add_mesh(const Geom& geom, std::span<const Surface> parts, const Model* earlier);

    std::map<MeshKey, std::shared_ptr<const RigidMesh>> meshes_;
};

}  // namespace simrob::host
