// One world in Ogre: its models, backdrop, shadows and camera.
#pragma once

#include <OgrePrerequisites.h>

#include <vector>

#include "viewer/backdrop.hpp"
#include "viewer/lighting.hpp"
#include "viewer/materials.hpp"
#include "viewer/models.hpp"
#include "viewer/sketch.hpp"

namespace simrob::viewer {

class Stage {
public:
    Stage(Ogre::SceneManager& scene, const Quality& quality, const World& world,
          const std::vector<const RobotModel*>& robots, FileSource& files);

    Ogre::Camera& camera() const { return camera_; }

    /// Readies the scene for the camera, which includes drawing the shadow map.
    void set(const Snapshot& snapshot, const View& view, const Sketch& sketch);

private:
    void draw_shadows(const ShadowVolume& volume);
    void upload(const Sketch& sketch);

    Quality quality_;
    double world_size_;
    Lighting lighting_;
    Ogre::TexturePtr shadow_map_;
    Materials materials_;
    Models models_;
    Backdrop backdrop_;
    Ogre::Camera& camera_;
    Ogre::Camera& sun_camera_;
    Ogre::MaterialPtr sketch_material_;
    Ogre::ManualObject& sketch_;
};

}  // namespace simrob::viewer
