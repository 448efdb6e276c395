// The world's objects, with the lamps of traffic lights and the lights of smart objects.
#pragma once

#include "core/model/snapshot.hpp"
#include "tools/gltf/models.hpp"

namespace simrob::host::gltf {

class ObjectNodes {
public:
    ObjectNodes(SceneGraph& scene, Models& models) : scene_(scene), models_(models) {}

    /// Call before `update`, and whenever the objects were edited. One that looks different gets a new node.
    void follow(const World& world, const Snapshot& now);
    void update(const World& world, const Snapshot& now, Transition transition);

private:
    /// A name, its meshes, and the numbers of its geoms.
    using Key = std::tuple<std::string, std::vector<std::optional<std::size_t>>, std::vector<double>>;
    /// A node for each state that something has been in. Only that of the present state is shown.
    using Lamps = std::map<std::size_t, NodeId>;

    Key key_of(const Object& object);
    NodeId add(const Object& object, const Pose& pose);
    void switch_traffic_lights(const World& world, const Snapshot& now);
    /// `node` and `lamp` are for a state that is new.
    void switch_to(Lamps& lamps, std::size_t state, Node node, const std::optional<Geom>& lamp);

    SceneGraph& scene_;
    Models& models_;
    std::multimap<Key, NodeId> known_;
    std::vector<NodeId> nodes_;                  ///< as World::objects
    std::map<NodeId, Lamps> traffic_lights_;     ///< by the object's node
    std::map<std::size_t, Lamps> smart_lights_;  ///< as Population::smart_objects
};

}  // namespace simrob::host::gltf
