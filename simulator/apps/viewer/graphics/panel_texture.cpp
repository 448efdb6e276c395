#include "apps/viewer/graphics/panel_texture.hpp"

#include <OgreHardwarePixelBuffer.h>
#include <OgreTextureManager.h>

#include <bit>
#include <utility>

namespace simrob::host::viewer {

ImTextureID upload_panel_texture(std::size_t slot, const Image& image) {
    auto& textures = Ogre::TextureManager::getSingleton();
    const std::string name = "panel image " + std::to_string(slot);
    Ogre::TexturePtr texture = textures.getByName(name, Ogre::RGN_DEFAULT);
    if (texture && (std::cmp_not_equal(texture->getWidth(), image.width) ||
                    std::cmp_not_equal(texture->getHeight(), image.height)))
        textures.remove(std::exchange(texture, nullptr));
    if (!texture)
        texture = textures.createManual(name, Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, image.width, image.height, 0,
                                        Ogre::PF_BYTE_RGBA, Ogre::TU_DYNAMIC_WRITE_ONLY);
    std::vector<std::uint8_t> pixels = image.pixels;
    texture->getBuffer()->blitFromMemory(
        Ogre::PixelBox(image.width, image.height, 1, Ogre::PF_BYTE_RGBA, pixels.data()));
    return std::bit_cast<ImTextureID>(texture->getHandle());  // as Ogre's overlay takes it
}

}  // namespace simrob::host::viewer
