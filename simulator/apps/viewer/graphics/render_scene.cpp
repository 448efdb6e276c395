#include "apps/viewer/graphics/render_scene.hpp"

#include <OgreCamera.h>
#include <OgreHardwarePixelBuffer.h>
#include <OgreManualObject.h>
#include <OgreRenderTexture.h>
#include <OgreSceneManager.h>
#include <OgreTextureManager.h>
#include <OgreViewport.h>

#include <algorithm>

#include "apps/viewer/graphics/ogre_math.hpp"
#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {
namespace {

Ogre::Camera& add_camera(Ogre::SceneManager& scene, const std::string& name) {
    Ogre::Camera* camera = scene.createCamera(name);
    scene.getRootSceneNode()->createChildSceneNode()->attachObject(camera);
    return *camera;
}

Ogre::TexturePtr create_shadow_map(int texels) {
    return Ogre::TextureManager::getSingleton().createManual("shadow map", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, texels,
                                                             texels, 0, Ogre::PF_DEPTH16, Ogre::TU_RENDERTARGET);
}

}  // namespace

RenderScene::RenderScene(Ogre::SceneManager& scene, const Quality& quality, const World& world, FileSource& files)
    : quality_(quality),
      lighting_(world),
      shadow_map_(quality.has_shadows() ? create_shadow_map(quality.shadow_texels) : nullptr),
      materials_(lighting_, quality, shadow_map_, files),
      models_(scene, materials_),
      background_(scene, materials_),
      camera_(add_camera(scene, "eye")),
      sun_camera_(add_camera(scene, "sun")),
      solids_(scene, materials_.unlit(Materials::Depth::solid), Ogre::RENDER_QUEUE_MAIN),
      in_scene_(scene, materials_.unlit(Materials::Depth::translucent), Ogre::RENDER_QUEUE_8),
      on_top_(scene, materials_.unlit(Materials::Depth::on_top), Ogre::RENDER_QUEUE_9) {
    camera_.setFOVy(Ogre::Radian(static_cast<float>(View::field_of_view)));
    if (!shadow_map_) return;

    solids_.triangles.addVisibilityFlags(casts_shadows);  // people
    sun_camera_.setProjectionType(Ogre::PT_ORTHOGRAPHIC);
    Ogre::Viewport& from_sun = *shadow_map_->getBuffer()->getRenderTarget()->addViewport(&sun_camera_);
    from_sun.setMaterialScheme(shadow_scheme);
    from_sun.setVisibilityMask(casts_shadows);
    from_sun.setOverlaysEnabled(false);
}

void RenderScene::cast(const World& world, const std::vector<const RobotModel*>& robots) {
    world_size_ = world.bounds().isEmpty() ? 0 : world.bounds().diagonal().norm();
    models_.cast(world, robots);
    background_.lay_floor(world.ground);
}

void RenderScene::set(const Snapshot& snapshot, const View& view, const Sketch& sketch) {
    // Everything scales with the view, so that a table top and a street both get the depth buffer's precision.
    const double haze_distance = std::clamp(1.5 * world_size_, 25 * view.distance, 500 * view.distance);
    const double sky_distance = 3 * haze_distance;
    camera_.setNearClipDistance(static_cast<float>(0.05 * view.distance));
    camera_.setFarClipDistance(static_cast<float>(2 * sky_distance));
    place_camera(*camera_.getParentSceneNode(), {view.eye(), view.rotation()});
    background_.surround(view.eye(), sky_distance);
    models_.pose(snapshot);
    solids_.fill(sketch.solid_corners());
    in_scene_.fill(std::span(sketch.corners()).first(sketch.first_on_top()));
    on_top_.fill(std::span(sketch.corners()).subspan(sketch.first_on_top()));

    const ShadowVolume volume =
        shadow_map_ ? shadow_volume(view, lighting_.sun_direction, quality_.shadow_spread, quality_.shadow_texels)
                    : ShadowVolume();
    materials_.light(view, volume, haze_distance);
    if (shadow_map_) draw_shadows(volume);
}

void RenderScene::draw_shadows(const ShadowVolume& volume) {
    constexpr float gap = 1;  // between the camera and the volume, as Ogre wants a positive near distance
    sun_camera_.setNearClipDistance(gap);
    sun_camera_.setFarClipDistance(gap + static_cast<float>(volume.depth));
    sun_camera_.setOrthoWindow(static_cast<float>(volume.width), static_cast<float>(volume.width));
    place_camera(*sun_camera_.getParentSceneNode(), volume.pose * Pose{{-gap - volume.depth / 2, 0, 0}});
    shadow_map_->getBuffer()->getRenderTarget()->update();
}

RenderScene::Layer::Layer(Ogre::SceneManager& scene, const Ogre::MaterialPtr& ink, std::uint8_t queue)
    : material(ink), triangles(*scene.createManualObject()) {
    triangles.setDynamic(true);
    triangles.setVisibilityFlags(~casts_shadows);
    triangles.setRenderQueueGroup(queue);
    scene.getRootSceneNode()->attachObject(&triangles);
}

void RenderScene::Layer::fill(std::span<const InkedPoint> corners) const {
    triangles.setVisible(!corners.empty());
    if (corners.empty()) return;
    if (triangles.getSections().empty()) {
        triangles.begin(material->getName());
    } else {
        triangles.beginUpdate(0);
    }
    for (const auto& [position, ink] : corners) {
        triangles.position(to_ogre(position));
        triangles.colour(ink.colour[0], ink.colour[1], ink.colour[2], static_cast<float>(ink.opacity));
    }
    triangles.end();
    triangles.setBoundingBox(Ogre::AxisAlignedBox::BOX_INFINITE);
}

}  // namespace simrob::host::viewer
