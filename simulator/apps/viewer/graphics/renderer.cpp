#include "apps/viewer/graphics/renderer.hpp"

#include <OgreCamera.h>
#include <OgreHardwarePixelBuffer.h>
#include <OgreImGuiOverlay.h>
#include <OgreLogManager.h>
#include <OgreOverlayManager.h>
#include <OgreOverlaySystem.h>
#include <OgreRenderSystem.h>
#include <OgreRenderTexture.h>
#include <OgreRenderWindow.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreTextureManager.h>
#include <fmt/format.h>

#include <algorithm>

#include "apps/viewer/graphics/compositor.hpp"
#include "apps/viewer/graphics/render_scene.hpp"
#include "apps/viewer/panels/widgets.hpp"
#include "core/model/errors.hpp"
#include "runtime/platform/desktop/desktop.hpp"

namespace simrob::host::viewer {
namespace {

/// Ogre's exceptions must be read while its plugin is loaded, so none may get as far as the renderer's destructor.
template <typename Work>
auto with_ogre(const Work& work) {
    try {
        return work();
    } catch (const Ogre::Exception& error) {
        throw SystemError(
            fmt::format("cannot draw: {}. The window needs OpenGL 3.3 through GLX: install your graphics driver or "
                        "Mesa's (libgl1-mesa-dri), try LIBGL_ALWAYS_SOFTWARE=1, or run with --headless",
                        error.getDescription().substr(0, error.getDescription().find_last_not_of(". \n") + 1)));
    }
}

}  // namespace

/// In the order of creation.
struct Renderer::Parts {
    Ogre::LogManager logs;
    std::unique_ptr<Ogre::Root> root;
    std::unique_ptr<Ogre::OverlaySystem> overlays;
    Ogre::RenderWindow* surface = nullptr;
    std::unique_ptr<RenderScene> render_scene;
    std::unique_ptr<Compositor> compositor;

    void draw_in_window(const Layout& layout, double resolution) const;
};

Renderer::Renderer(const Window& window, const Quality& quality) : quality_(quality) {
    // After refusing an OpenGL that is too old, Ogre crashes if it is shut down, and cannot be started twice.
    static const Parts* abandoned = nullptr;
    if (abandoned != nullptr) throw SystemError("cannot draw: the graphics failed to open before; run with --headless");

    parts_ = std::make_unique<Parts>();
    with_ogre([&] {
        parts_->logs.createLog("silent", /*defaultLog=*/true, /*debuggerOutput=*/false, /*suppressFileOutput=*/true);
        parts_->root = std::make_unique<Ogre::Root>("", "", "");
        parts_->overlays = std::make_unique<Ogre::OverlaySystem>();
        Ogre::Root& root = *parts_->root;
        root.loadPlugin((desktop().ogre_plugins / "RenderSystem_GL3Plus").string());
        root.setRenderSystem(root.getAvailableRenderers().front());
        root.initialise(false);

        const Ogre::NameValuePairList options{
            {desktop().handle_option, window.handle()}, {"FSAA", std::to_string(quality.samples)}, {"vsync", "true"}};
        const auto [width, height] = window.size();
        try {
            parts_->surface = root.createRenderWindow("window", width, height, false, &options);
        } catch (const Ogre::Exception&) {
            abandoned = parts_.release();
            throw;
        }
    });
}

Renderer::~Renderer() = default;

bool Renderer::is_software() const {
    const std::string device = lower_case(parts_->root->getRenderSystem()->getCapabilities()->getDeviceName());
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "software"},
                               [&](const char* name) { return device.find(name) != std::string::npos; });
}

void Renderer::load(const World& world, FileSource& files, double scale) {
    if (!IMGUI_CHECKVERSION()) throw SystemError("Ogre was built with another ImGui; install matching packages");
    with_ogre([&] {
        parts_->render_scene =
            std::make_unique<RenderScene>(*parts_->root->createSceneManager(), quality_, world, files);
        parts_->compositor =
            std::make_unique<Compositor>(*parts_->root, *parts_->overlays, parts_->render_scene->camera());

        auto* panel = std::make_unique<Ogre::ImGuiOverlay>().release();
        Ogre::OverlayManager::getSingleton().addOverlay(panel);  // which owns it
        style_panels(static_cast<float>(scale));
        panel->show();
        Materials::complete_panel_material();
    });
}

void Renderer::cast(const World& world, const std::vector<const RobotModel*>& robots) {
    with_ogre([&] { parts_->render_scene->cast(world, robots); });
}

void Renderer::Parts::draw_in_window(const Layout& layout, double resolution) const {
    const PixelSize size = layout.size;
    if (size != PixelSize{static_cast<int>(surface->getWidth()), static_cast<int>(surface->getHeight())}) {
        surface->resize(size.width, size.height);
        surface->windowMovedOrResized();
    }
    root->_fireFrameStarted();
    compositor->draw(*surface, layout, resolution);
    root->_fireFrameRenderingQueued();
    root->_fireFrameEnded();
}

void Renderer::draw_in_window(const Frame& frame, double resolution) {
    with_ogre([&] {
        parts_->render_scene->set(frame.snapshot, frame.view, frame.sketch);
        parts_->draw_in_window(frame.layout, resolution);
    });
}

void Renderer::draw_panels_in_window(PixelSize size) {
    Layout layout(size, 1, {});
    layout.scene = {};
    with_ogre([&] { parts_->draw_in_window(layout, 1); });
}

Image Renderer::draw_image(const Frame& frame) {
    const PixelSize size = frame.layout.size;
    return with_ogre([&] {
        auto& textures = Ogre::TextureManager::getSingleton();
        const Ogre::TexturePtr texture =
            textures.createManual("picture", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, size.width, size.height, 0,
                                  Ogre::PF_BYTE_RGB, Ogre::TU_RENDERTARGET, nullptr, false, quality_.samples);
        Ogre::RenderTexture& target = *texture->getBuffer()->getRenderTarget();
        parts_->render_scene->set(frame.snapshot, frame.view, frame.sketch);
        parts_->compositor->draw(target, frame.layout, 1);

        Image image{size.width, size.height};
        image.pixels.resize(std::size_t{Image::channels} * size.width * size.height);
        const Ogre::PixelBox box(size.width, size.height, 1, Ogre::PF_BYTE_RGBA, image.pixels.data());
        target.copyContentsToMemory(box, box);
        textures.remove(texture);
        return image;
    });
}

}  // namespace simrob::host::viewer
