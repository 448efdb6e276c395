#include "apps/viewer/graphics/materials.hpp"

#include <OgreHighLevelGpuProgram.h>
#include <OgreHighLevelGpuProgramManager.h>
#include <OgreImage.h>
#include <OgreMaterialManager.h>
#include <OgreTechnique.h>
#include <OgreTextureManager.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "apps/viewer/graphics/shaders.hpp"
#include "core/model/image.hpp"
#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {
namespace {

using Uniforms = Ogre::GpuProgramParameters;

/// The values of a uniform that is a vec4 or an array of them.
class Vec4List {
public:
    Vec4List& add(const Vec3& first_three, double fourth = 0) {
        for (const double value : {first_three.x(), first_three.y(), first_three.z(), fourth}) {
            values_.push_back(static_cast<float>(value));
        }
        return *this;
    }

    void send(Uniforms& uniforms, const std::string& name) const {
        if (!values_.empty()) uniforms.setNamedConstant(name, values_.data(), values_.size() / 4);
    }

private:
    std::vector<float> values_;
};

/// Files hold all kinds of values, and one that is not a number would blacken the picture.
double limited(double value, double least, double most) {
    return std::isnan(value) ? least : std::clamp(value, least, most);
}

Vec3 as_vector(const Colour& colour) {
    return {limited(colour[0], 0, 1), limited(colour[1], 0, 1), limited(colour[2], 0, 1)};
}

Vec3 linear(const Colour& colour) {
    return as_vector(colour).cwiseAbs2();
}

/// Compiles each variant of a shader once. Returns its name.
std::string program(Ogre::GpuProgramType type, const std::string& family, std::string_view source,
                    const std::string& defines) {
    std::string name = fmt::format("{} {} {}", family, static_cast<int>(type), defines);
    auto& programs = Ogre::HighLevelGpuProgramManager::getSingleton();
    if (programs.resourceExists(name, Ogre::RGN_DEFAULT)) return name;
    const auto created = programs.createProgram(name, Ogre::RGN_DEFAULT, "glsl", type);
    created->setSource(fmt::format("#version 330 core\n{}{}", glsl::common, source));
    created->setParameter("preprocessor_defines", defines);
    created->load();
    if (created->hasCompileError()) {
        OGRE_EXCEPT(Ogre::Exception::ERR_RENDERINGAPI_ERROR, "the driver refuses the shader " + name, "program");
    }
    return name;
}

void set_programs(Ogre::Pass& pass, const std::string& family, std::string_view vertex, std::string_view fragment,
                  const std::string& defines) {
    pass.setVertexProgram(program(Ogre::GPT_VERTEX_PROGRAM, family, vertex, defines));
    pass.setFragmentProgram(program(Ogre::GPT_FRAGMENT_PROGRAM, family, fragment, defines));
    pass.setCullingMode(Ogre::CULL_NONE);
    for (const auto& uniforms : {pass.getVertexProgramParameters(), pass.getFragmentProgramParameters()}) {
        uniforms->setIgnoreMissingParams(true);  // each shader takes what it needs
        uniforms->setNamedAutoConstant("world", Uniforms::ACT_WORLD_MATRIX);
        uniforms->setNamedAutoConstant("world_for_normals", Uniforms::ACT_INVERSE_TRANSPOSE_WORLD_MATRIX);
        uniforms->setNamedAutoConstant("view_projection", Uniforms::ACT_VIEWPROJ_MATRIX);
        uniforms->setNamedAutoConstant("world_view_projection", Uniforms::ACT_WORLDVIEWPROJ_MATRIX);
        uniforms->setNamedAutoConstant("eye", Uniforms::ACT_CAMERA_POSITION);
    }
}

Ogre::Pass& main_pass(const Ogre::MaterialPtr& material) {
    return *material->getTechnique(0)->getPass(0);
}

void make_translucent(Ogre::Pass& pass) {
    pass.setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
    pass.setDepthWriteEnabled(false);
}

/// How the material is drawn into the shadow map.
void add_shadow_technique(Ogre::Material& material, bool blocks_light) {
    Ogre::Technique& caster = *material.createTechnique();
    caster.setSchemeName(shadow_scheme);
    Ogre::Pass& depth_pass = *caster.createPass();
    set_programs(depth_pass, "depth", glsl::depth_vertex, glsl::depth_fragment, "");
    depth_pass.setDepthWriteEnabled(blocks_light);
}

Ogre::TextureUnitState& add_sampler(Ogre::Pass& pass, const std::string& name, const Ogre::TexturePtr& texture) {
    pass.getFragmentProgramParameters()->setNamedConstant(name, static_cast<int>(pass.getNumTextureUnitStates()));
    Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
    unit.setTexture(texture);
    return unit;
}

/// The map's u runs to the sun's right, v downwards and depth away from the sun, each from 0 to 1.
Vec4List shadow_rows(const ShadowVolume& volume, int texels) {
    const Mat3& axes = volume.pose.rotation;
    Vec4List rows;
    for (const Vec3& row :
         std::array<Vec3, 3>{-axes.col(1) / volume.width, -axes.col(2) / volume.width, axes.col(0) / volume.depth}) {
        rows.add(row, 0.5 - row.dot(volume.pose.position));
    }
    constexpr double depth_step = 1.0 / 65536;
    const double texel = volume.width / texels;
    return rows.add({texel, 1.0 / texels, 0.5 * texel / volume.depth + depth_step});
}

}  // namespace

Materials::Materials(const Lighting& lighting, const Quality& quality, const Ogre::TexturePtr& shadow_map,
                     FileSource& files)
    : lighting_(lighting),
      quality_(quality),
      lamp_count_(std::min(quality.lamps, lighting.lamps.size())),
      shadow_map_(shadow_map),
      files_(files) {}

Ogre::MaterialPtr Materials::surface(const Material& description, bool closed) {
    const ImageKey image{description.texture, description.embedded_texture};
    Ogre::MaterialPtr& material = surfaces_[{description.diffuse, description.specular, description.shininess,
                                             description.opacity, image, closed}];
    if (material) return material;
    material = create_lit(description, false);
    if (description.opacity < 1) make_translucent(main_pass(material));
    add_shadow_technique(*material, !lets_light_through(description));
    if (closed) material->setCullingMode(Ogre::CULL_CLOCKWISE);
    return material;
}

Ogre::MaterialPtr Materials::floor(const Colour& colour) {
    Ogre::MaterialPtr& material = floors_[colour];
    if (!material) material = create_lit({.diffuse = colour}, true);
    return material;
}

Ogre::MaterialPtr Materials::unlit(Depth depth) {
    Ogre::MaterialPtr material = create();
    set_programs(main_pass(material), "unlit", glsl::unlit_vertex, glsl::unlit_fragment, "TEXTURED=0");
    if (depth != Depth::solid) make_translucent(main_pass(material));
    main_pass(material).setDepthCheckEnabled(depth != Depth::on_top);
    if (depth == Depth::solid) add_shadow_technique(*material, true);
    return material;
}

Ogre::MaterialPtr Materials::picture() {
    Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().create("picture", Ogre::RGN_DEFAULT);
    Ogre::Pass& pass = main_pass(material);
    set_programs(pass, "unlit", glsl::unlit_vertex, glsl::unlit_fragment, "TEXTURED=1");
    pass.setDepthCheckEnabled(false);
    pass.setDepthWriteEnabled(false);
    Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
    unit.setTextureFiltering(Ogre::FO_LINEAR, Ogre::FO_LINEAR, Ogre::FO_NONE);
    unit.setTextureAddressingMode(Ogre::TAM_CLAMP);
    return material;
}

void Materials::complete_panel_material() {
    const auto material = Ogre::MaterialManager::getSingleton().getByName("ImGui/material", Ogre::RGN_INTERNAL);
    set_programs(main_pass(material), "unlit", glsl::unlit_vertex, glsl::unlit_fragment, "TEXTURED=1");
    material->setTextureFiltering(Ogre::TFO_BILINEAR);  // ImGui smooths its lines with the font's texture
}

void Materials::light(const View& view, const ShadowVolume& shadows, double haze_distance) {
    constexpr double sun_brightness = 0.95;
    const auto sun = Vec4List().add(-lighting_.sun_direction).add(sun_brightness * linear(lighting_.sun_colour));
    const auto haze = Vec4List().add(as_vector(haze_colour), 1 / haze_distance);
    const Vec4List rows = shadow_map_ ? shadow_rows(shadows, quality_.shadow_texels) : Vec4List();
    Vec4List lamp_places;
    Vec4List lamp_aims;
    Vec4List lamp_colours;
    for (const Lamp& lamp : lighting_.lamps_near(view.target, lamp_count_)) {
        constexpr double below_any_cosine = -2;
        lamp_places.add(lamp.position, 1 / (lamp.reach * lamp.reach));
        lamp_aims.add(lamp.direction, lamp.cone > 0 ? std::cos(lamp.cone / 2) : below_any_cosine);
        lamp_colours.add(lamp.strength * linear(lamp.colour));
    }
    for (const auto& uniforms : lit_uniforms_) {
        sun.send(*uniforms, "sun");
        haze.send(*uniforms, "haze");
        rows.send(*uniforms, "shadow_rows");
        lamp_places.send(*uniforms, "lamp_places");
        lamp_aims.send(*uniforms, "lamp_aims");
        lamp_colours.send(*uniforms, "lamp_colours");
    }
}

Ogre::MaterialPtr Materials::create() {
    return Ogre::MaterialManager::getSingleton().create(fmt::format("material {}", created_++), Ogre::RGN_DEFAULT);
}

Ogre::MaterialPtr Materials::create_lit(const Material& description, bool is_floor) {
    const Ogre::TexturePtr image = texture(description);
    const bool shiny = quality_.has_shadows() && description.shininess > 0 && !as_vector(description.specular).isZero();
    Ogre::MaterialPtr material = create();
    Ogre::Pass& pass = main_pass(material);
    if (quality_.has_shadows() || is_floor) {
        set_programs(
            pass, "surface", glsl::surface_vertex, glsl::surface_fragment,
            fmt::format("FLOOR={:d},TEXTURED={:d},SHINY={:d},FINE={:d},SHADOWS={:d},LAMPS={}", is_floor,
                        image != nullptr, shiny, quality_.fine_filtering, quality_.has_shadows(), lamp_count_));
    } else {
        set_programs(pass, "quick", glsl::quick_vertex, glsl::quick_fragment,
                     fmt::format("TEXTURED={:d}", image != nullptr));
    }

    if (shadow_map_) {
        Ogre::TextureUnitState& shadows = add_sampler(pass, "shadow_map", shadow_map_);
        shadows.setTextureFiltering(Ogre::FO_LINEAR, Ogre::FO_LINEAR, Ogre::FO_NONE);
        shadows.setTextureAddressingMode(Ogre::TAM_CLAMP);
        shadows.setTextureCompareEnabled(true);
        shadows.setTextureCompareFunction(Ogre::CMPF_LESS_EQUAL);
    }
    if (image) {
        Ogre::TextureUnitState& unit = add_sampler(pass, "image", image);
        unit.setTextureFiltering(quality_.fine_filtering ? Ogre::TFO_ANISOTROPIC : Ogre::TFO_BILINEAR);
        unit.setTextureAnisotropy(quality_.fine_filtering ? 8 : 1);
    }

    for (const auto& uniforms : {pass.getVertexProgramParameters(), pass.getFragmentProgramParameters()}) {
        lit_uniforms_.push_back(uniforms);
        Vec4List().add(as_vector(description.diffuse), limited(description.opacity, 0, 1)).send(*uniforms, "diffuse");
        Vec4List()
            .add(as_vector(description.specular), limited(description.shininess, 8, 500))
            .send(*uniforms, "specular");
    }
    return material;
}

Ogre::TexturePtr Materials::texture(const Material& description) {
    const std::filesystem::path& path = description.texture;
    const auto& embedded = description.embedded_texture;
    if (path.empty() && !embedded) return nullptr;
    const auto [entry, is_new] = textures_.try_emplace({path, embedded});
    if (!is_new) return entry->second;
    std::optional<Image> image;
    try {
        image = embedded ? decode_image(*embedded) : decode_image(files_.read(path, Location::in_file(path)));
    } catch (const InputError& error) {
        fmt::print(stderr, "warning: {}; a plain colour is drawn\n", error.what());
        return nullptr;
    }
    if (!image) {
        fmt::print(stderr,
                   "warning: {}: cannot decode this texture, so a plain colour is drawn; save it as PNG or JPEG, at "
                   "most {} pixels a side\n",
                   embedded ? fmt::format("the image embedded for the material '{}'", description.name) : path.string(),
                   Image::longest_side);
        return nullptr;
    }
    Ogre::Image pixels;
    pixels.loadDynamicImage(image->pixels.data(), image->width, image->height, 1, Ogre::PF_BYTE_RGBA);
    const std::string name = fmt::format("texture {}", textures_.size());
    entry->second = Ogre::TextureManager::getSingleton().loadImage(name, Ogre::RGN_DEFAULT, pixels);
    return entry->second;
}

}  // namespace simrob::host::viewer
