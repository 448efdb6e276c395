// The floor that hazards cover: a node of glowing squares for each tick in which they spread.
#pragma once

#include "tools/gltf/models.hpp"

namespace simrob::host::gltf {

class HazardNodes {
public:
    HazardNodes(SceneGraph& scene, Models& models) : scene_(scene), models_(models) {}

    void update(const PopulationState& now);

private:
    struct Patch {
        std::size_t first = 0;  ///< of its cells
        NodeId node = 0;
    };

    SceneGraph& scene_;
    Models& models_;
    std::optional<NodeId> group_;
    std::vector<std::array<float, 3>> cells_;  ///< those that are shown
    std::vector<Patch> patches_;
};

}  // namespace simrob::host::gltf
