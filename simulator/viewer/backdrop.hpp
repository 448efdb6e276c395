// The sky and the endless floor. Both travel with the camera.
#pragma once

#include <OgrePrerequisites.h>

#include <optional>

#include "model/world.hpp"
#include "viewer/materials.hpp"

namespace simrob::viewer {

class Backdrop {
public:
    Backdrop(Ogre::SceneManager& scene, Materials& materials, const std::optional<Ground>& ground);

    /// The sky is `radius` away from the eye, and the floor reaches as far.
    void surround(const Vec3& eye, double radius);

private:
    Ogre::SceneNode* sky_;
    Ogre::SceneNode* floor_;
};

}  // namespace simrob::viewer
