// The sky and the endless floor. Both travel with the camera.
#pragma once

#include <OgrePrerequisites.h>

#include <optional>

#include "apps/viewer/graphics/materials.hpp"
#include "core/model/world.hpp"

namespace simrob::host::viewer {

class Background {
public:
    Background(Ogre::SceneManager& scene, Materials& materials);

    void lay_floor(const std::optional<Ground>& ground);

    /// The sky is `radius` away from the eye, and the floor reaches as far.
    void surround(const Vec3& eye, double radius);

private:
    Materials& materials_;
    Ogre::SceneNode* sky_;
    Ogre::SceneNode* floor_;
    Ogre::ManualObject* floor_surface_ = nullptr;
};

}  // namespace simrob::host::viewer
