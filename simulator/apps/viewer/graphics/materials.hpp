// Ogre's materials: our shaders, their textures and their uniforms.
#pragma once

#include <OgrePrerequisites.h>
#include <OgreSharedPtr.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "apps/viewer/graphics/quality.hpp"
#include "apps/viewer/graphics/shadow_volume.hpp"
#include "core/rendering/lighting.hpp"
#include "io/files/file_source.hpp"

namespace simrob::host::viewer {

/// The material scheme of a viewport that draws depth alone.
inline constexpr const char* shadow_scheme = "shadow";
/// The visibility flag that such a viewport asks for. Whatever Ogre creates has it at first.
inline constexpr std::uint32_t casts_shadows = 1;
/// Of the horizon, and so of everything far away.
inline constexpr Colour haze_colour{0.82F, 0.88F, 0.94F};

class Materials {
public:
    /// `lighting` and `files` must outlive it. The shadow map is null if the quality has none.
    Materials(const Lighting& lighting, const Quality& quality, const Ogre::TexturePtr& shadow_map, FileSource& files);

    /// Equal descriptions share one material. A closed surface is not drawn from behind.
    Ogre::MaterialPtr surface(const Material& description, bool closed);
    Ogre::MaterialPtr floor(const Colour& colour);
    /// Shows the colours and opacities of its vertices.
    enum class Depth { solid, translucent, on_top };
    Ogre::MaterialPtr unlit(Depth depth);
    /// Shows a texture as it is.
    static Ogre::MaterialPtr picture();
    /// Gives ImGui's own material the shaders that it lacks.
    static void complete_panel_material();

    /// Sets up every surface for one frame. At `haze_distance`, haze hides half of what is there.
    void light(const View& view, const ShadowVolume& shadows, double haze_distance);

private:
    /// An image file, or one that is embedded in a mesh file.
    using ImageKey = std::pair<std::filesystem::path, std::shared_ptr<const std::string>>;
    using Key = std::tuple<Colour, Colour, float, float, ImageKey, bool>;

    Ogre::MaterialPtr create();
    Ogre::MaterialPtr create_lit(const Material& description, bool is_floor);
    /// Null if there is none, or after one warning if the image is of no use.
    Ogre::TexturePtr texture(const Material& description);

    const Lighting& lighting_;
    Quality quality_;
    std::size_t lamp_count_;
    Ogre::TexturePtr shadow_map_;
    FileSource& files_;
    std::size_t created_ = 0;
    std::map<Colour, Ogre::MaterialPtr> floors_;
    std::map<Key, Ogre::MaterialPtr> surfaces_;
    std::map<ImageKey, Ogre::TexturePtr> textures_;
    std::vector<Ogre::GpuProgramParametersSharedPtr> lit_uniforms_;
};

}  // namespace simrob::host::viewer
