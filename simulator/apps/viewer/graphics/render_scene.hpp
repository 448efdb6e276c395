// One world in Ogre: its models, background, shadows and camera.
#pragma once

#include <OgrePrerequisites.h>

#include <span>
#include <vector>

#include "apps/viewer/graphics/background.hpp"
#include "apps/viewer/graphics/materials.hpp"
#include "apps/viewer/graphics/models.hpp"
#include "apps/viewer/graphics/shadow_volume.hpp"
#include "apps/viewer/sketch.hpp"
#include "core/rendering/lighting.hpp"

namespace simrob::host::viewer {

class RenderScene {
public:
    RenderScene(Ogre::SceneManager& scene, const Quality& quality, const World& world, FileSource& files);

    /// Call before `set`, and whenever they change. The lights stay those of the first world.
    void cast(const World& world, const std::vector<const RobotModel*>& robots);

    Ogre::Camera& camera() const { return camera_; }

    /// Readies the scene for the camera, which includes drawing the shadow map.
    void set(const Snapshot& snapshot, const View& view, const Sketch& sketch);

private:
    void draw_shadows(const ShadowVolume& volume);

    /// Triangles that are replaced in every frame.
    struct Layer {
        Layer(Ogre::SceneManager& scene, const Ogre::MaterialPtr& ink, std::uint8_t queue);
        void fill(std::span<const InkedPoint> corners) const;

        Ogre::MaterialPtr material;
        Ogre::ManualObject& triangles;
    };

    Quality quality_;
    double world_size_ = 0;
    Lighting lighting_;
    Ogre::TexturePtr shadow_map_;
    Materials materials_;
    Models models_;
    Background background_;
    Ogre::Camera& camera_;
    Ogre::Camera& sun_camera_;
    Layer solids_;
    Layer in_scene_;
    Layer on_top_;
};

}  // namespace simrob::host::viewer
