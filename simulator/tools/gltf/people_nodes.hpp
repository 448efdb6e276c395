// People: a node at the feet of each, and under that the parts of their figure.
#pragma once

#include "tools/gltf/models.hpp"

namespace simrob::host::gltf {

class PeopleNodes {
public:
    /// In a larger crowd, each figure is one rigid mesh.
    static constexpr std::size_t most_with_limbs = 200;

    PeopleNodes(SceneGraph& scene, Models& models, const std::vector<Person>& people, const PopulationState& now);

    void update(const PopulationState& now);

private:
    struct Figure {
        NodeId feet = 0;
        std::vector<NodeId> parts;            ///< as `figure_of` gives them
        std::map<std::string, NodeId> rigid;  ///< in place of those, by the name of the posture
    };

    void move_limbs(std::size_t number, const PersonState& now);
    void show_rigid(std::size_t number, const PersonState& now);

    SceneGraph& scene_;
    Models& models_;
    const std::vector<Person>& people_;
    std::vector<Figure> figures_;
    std::map<std::vector<double>, std::shared_ptr<const Mesh>> rigid_meshes_;  ///< by the numbers of their parts
};

}  // namespace simrob::host::gltf
