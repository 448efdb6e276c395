// The objects and robots of a run, as Ogre's entities.
#pragma once

#include <OgrePrerequisites.h>

#include <map>
#include <vector>

#include "apps/viewer/graphics/materials.hpp"
#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"

namespace simrob::host::viewer {

class Models {
public:
    Models(Ogre::SceneManager& scene, Materials& materials);

    /// In place of those that there were. Meshes that stay are not uploaded again.
    void cast(const World& world, const std::vector<const RobotModel*>& robots);
    void pose(const Snapshot& snapshot);

private:
    /// An index into Mesh::materials, and whether it is made glass.
    using Finish = std::pair<std::size_t, bool>;

    /// A mesh with one submesh for each finish that it uses.
    struct Uploaded {
        Ogre::MeshPtr mesh;
        std::vector<Finish> finishes;
        std::shared_ptr<const Mesh> source;  ///< kept, so that its address is never another's
        bool is_used = true;
    };

    // `glass` has an entry for each part, or none.
    const Uploaded& upload(const Geom& geom, const std::vector<bool>& glass);
    Ogre::SceneNode* add(const Geom& geom, const Colour& fallback, Ogre::SceneNode& parent,
                         const std::vector<bool>& glass = {});

    Ogre::SceneManager& scene_;
    Materials& materials_;
    Ogre::SceneNode& root_;
    std::size_t uploads_ = 0;
    std::map<std::pair<const Mesh*, std::vector<bool>>, Uploaded> uploaded_;
    std::vector<Ogre::SceneNode*> objects_;
    std::vector<std::vector<Ogre::SceneNode*>> links_;  ///< of each robot
};

}  // namespace simrob::host::viewer
