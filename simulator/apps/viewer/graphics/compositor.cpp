#include "apps/viewer/graphics/compositor.hpp"

#include <OgreCamera.h>
#include <OgreHardwarePixelBuffer.h>
#include <OgreManualObject.h>
#include <OgreRenderTexture.h>
#include <OgreRoot.h>
#include <OgreTechnique.h>
#include <OgreTextureManager.h>
#include <OgreViewport.h>

#include "apps/viewer/graphics/materials.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

Ogre::Camera& camera_in_new_scene(Ogre::Root& root) {
    Ogre::SceneManager& scene = *root.createSceneManager();
    Ogre::Camera* camera = scene.createCamera("flat");
    scene.getRootSceneNode()->attachObject(camera);
    return *camera;
}

void fill_with_picture(Ogre::SceneManager& scene, const Ogre::MaterialPtr& picture) {
    Ogre::ManualObject& sheet = *scene.createManualObject();
    sheet.setUseIdentityProjection(true);
    sheet.setUseIdentityView(true);
    sheet.begin(picture->getName());
    for (const auto& [u, v] : {std::pair{0.F, 0.F}, {0.F, 1.F}, {1.F, 1.F}, {1.F, 0.F}}) {
        sheet.position(2 * u - 1, 1 - 2 * v, 0);
        sheet.colour(Ogre::ColourValue::White);
        sheet.textureCoord(u, v);
    }
    sheet.quad(0, 1, 2, 3);
    sheet.end();
    sheet.setBoundingBox(Ogre::AxisAlignedBox::BOX_INFINITE);
    scene.getRootSceneNode()->attachObject(&sheet);
}

}  // namespace

Compositor::Compositor(Ogre::Root& root, Ogre::RenderQueueListener& panels, Ogre::Camera& scene_camera)
    : scene_camera_(scene_camera),
      panel_camera_(camera_in_new_scene(root)),
      stretching_camera_(camera_in_new_scene(root)),
      stretched_(Materials::picture()) {
    panel_camera_.getSceneManager()->addRenderQueueListener(&panels);
    fill_with_picture(*stretching_camera_.getSceneManager(), stretched_);
}

void Compositor::draw(Ogre::RenderTarget& target, const Layout& layout, double resolution) {
    enum Order { background, scene, panels };
    if (target.getNumViewports() == 0) {
        Ogre::Viewport& behind = *target.addViewport(&panel_camera_, background);
        behind.setOverlaysEnabled(false);
        behind.setBackgroundColour(Ogre::ColourValue(panel_colour.x, panel_colour.y, panel_colour.z));
        target.addViewport(&scene_camera_, scene)->setClearEveryFrame(false);
        target.addViewport(&panel_camera_, panels)->setClearEveryFrame(false);
    }
    const Area& area = layout.scene;
    const auto share = [](int pixels, int whole) {
        constexpr float against_rounding_down = 0.01F;
        return (static_cast<float>(pixels) + against_rounding_down) / static_cast<float>(whole);
    };
    Ogre::Viewport& viewport = *target.getViewportByZOrder(scene);
    viewport.setAutoUpdated(area.height > 0);
    if (area.height == 0) return target.update();
    viewport.setDimensions(share(area.left, layout.size.width), share(area.top, layout.size.height),
                           share(area.width, layout.size.width), share(area.height, layout.size.height));
    viewport.setCamera(resolution < 1 ? &stretching_camera_ : &scene_camera_);
    scene_camera_.setAspectRatio(static_cast<float>(area.width) / static_cast<float>(area.height));
    if (resolution < 1)
        draw_small({static_cast<int>(resolution * area.width), static_cast<int>(resolution * area.height)});
    target.update();
}

void Compositor::draw_small(PixelSize size) {
    if (!small_ || size != PixelSize{static_cast<int>(small_->getWidth()), static_cast<int>(small_->getHeight())}) {
        auto& textures = Ogre::TextureManager::getSingleton();
        if (small_) textures.remove(small_);
        small_ = textures.createManual("small scene", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, size.width, size.height, 0,
                                       Ogre::PF_BYTE_RGBA, Ogre::TU_RENDERTARGET);
        small_->getBuffer()->getRenderTarget()->addViewport(&scene_camera_);
        stretched_->getTechnique(0)->getPass(0)->getTextureUnitState(0)->setTexture(small_);
    }
    small_->getBuffer()->getRenderTarget()->update();
}

}  // namespace simrob::host::viewer
