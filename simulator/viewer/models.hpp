// The objects and robots of a run, as Ogre's entities.
#pragma once

#include <OgrePrerequisites.h>

#include <map>
#include <vector>

#include "model/robot.hpp"
#include "model/snapshot.hpp"
#include "viewer/materials.hpp"

namespace simrob::viewer {

class Models {
public:
    Models(Ogre::SceneManager& scene, Materials& materials, const World& world,
           const std::vector<const RobotModel*>& robots);

    void pose(const Snapshot& snapshot);

private:
    /// A mesh with one submesh for each material that it uses.
    struct Uploaded {
        Ogre::MeshPtr mesh;
        std::vector<std::size_t> materials;  ///< of each submesh, as indices into Mesh::materials
    };

    const Uploaded& upload(const Mesh& mesh);
    Ogre::SceneNode* add(const Figure& figure, const Colour& fallback, Ogre::SceneNode& parent);

    Ogre::SceneManager& scene_;
    Materials& materials_;
    std::map<const Mesh*, Uploaded> uploaded_;
    std::vector<Ogre::SceneNode*> objects_;
    std::vector<std::vector<Ogre::SceneNode*>> links_;  ///< of each robot
};

}  // namespace simrob::viewer
