// Puts a picture together: the panels' background, the scene in its area, and the panels.
#pragma once

#include <OgrePrerequisites.h>
#include <OgreSharedPtr.h>

#include "apps/viewer/layout.hpp"

namespace simrob::host::viewer {

class Compositor {
public:
    /// `panels` draws ImGui's.
    Compositor(Ogre::Root& root, Ogre::RenderQueueListener& panels, Ogre::Camera& scene_camera);

    /// With a `resolution` under 1, the scene is drawn that much smaller and then stretched. Text stays sharp.
    void draw(Ogre::RenderTarget& target, const Layout& layout, double resolution);

private:
    void draw_small(PixelSize size);

    Ogre::Camera& scene_camera_;
    Ogre::Camera& panel_camera_;
    Ogre::Camera& stretching_camera_;
    Ogre::MaterialPtr stretched_;
    Ogre::TexturePtr small_;
};

}  // namespace simrob::host::viewer
