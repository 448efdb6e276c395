#include "runtime/import/helper/assimp_materials.hpp"

#include <assimp/scene.h>

#include <algorithm>
#include <cmath>

namespace simrob::host::meshes {
namespace {

std::string text_of(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    aiString text;
    return material.Get(key, type, index, text) == AI_SUCCESS ? text.C_Str() : "";
}

void read_colour(const aiMaterial& material, const char* key, unsigned type, unsigned index, Colour& colour) {
    aiColor3D found;
    if (material.Get(key, type, index, found) == AI_SUCCESS) colour = {found.r, found.g, found.b};
}

/// glTF's colours are proportional to light; ours, like those of the other formats, are as a screen takes them.
float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

Material convert_material(const aiMaterial& source, Format format) {
    Material material{text_of(source, AI_MATKEY_NAME)};
    read_colour(source, AI_MATKEY_COLOR_DIFFUSE, material.diffuse);
    read_colour(source, AI_MATKEY_COLOR_SPECULAR, material.specular);
    source.Get(AI_MATKEY_SHININESS, material.shininess);
    source.Get(AI_MATKEY_OPACITY, material.opacity);
    if (is_gltf(format)) {
        std::ranges::transform(material.diffuse, material.diffuse.begin(), linear_to_srgb);
        if (text_of(source, "$mat.gltf.alphaMode", 0, 0) != "BLEND") material.opacity = 1;
    } else if (material.opacity == 0) {
        material.opacity = 1;  // exporters disagree on whether 0 is clear or opaque, and few mean the former
    }
    // Materials are ordered by their values, which NaN would upset.
    for (Colour* colour : {&material.diffuse, &material.specular}) {
        std::ranges::replace_if(
            *colour, [](float value) { return !std::isfinite(value); }, 0.0F);
    }
    if (!std::isfinite(material.shininess)) material.shininess = 0;
    if (!std::isfinite(material.opacity)) material.opacity = 1;
    return material;
}

/// For faces without a material assimp invents one, which is white or nearly black.
bool is_invented(const Scene::MaterialEntry& entry, Format format, bool is_last) {
    if (!entry.texture_name.empty()) return false;
    const std::string& name = entry.material.name;
    return name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT" ||
           (name.empty() && is_last && (is_gltf(format) || format == Format::ply));
}

/// A texture is multiplied by the colour, unless the format has one or the other, or the colour would hide it.
bool texture_replaces(const Colour& colour, Format format) {
    return format == Format::collada || format == Format::fbx || (!is_gltf(format) && colour == Colour{0, 0, 0});
}

}  // namespace

void convert_materials(const aiScene& source, Format format, Scene& scene) {
    for (unsigned i = 0; i < source.mNumTextures; ++i) {
        const aiTexture& texture = *source.mTextures[i];
        const bool is_image_file = texture.mHeight == 0 && texture.pcData != nullptr;  // of mWidth bytes
        scene.images.push_back(
            is_image_file ? std::string(reinterpret_cast<const char*>(texture.pcData), texture.mWidth) : "");
    }
    for (unsigned i = 0; i < source.mNumMaterials; ++i) {
        const aiMaterial& material = *source.mMaterials[i];
        Scene::MaterialEntry entry{convert_material(material, format), text_of(material, AI_MATKEY_TEXTURE_DIFFUSE(0))};
        if (entry.texture_name.empty()) {
            entry.texture_name = text_of(material, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0));
        }
        if (!entry.texture_name.empty()) {
            const int image = source.GetEmbeddedTextureAndIndex(entry.texture_name.c_str()).second;
            if (image >= 0 && !scene.images[image].empty()) entry.image = image;
            entry.texture_replaces_colour = texture_replaces(entry.material.diffuse, format);
        }
        scene.materials.push_back(is_invented(entry, format, i + 1 == source.mNumMaterials) ? Scene::MaterialEntry()
                                                                                            : entry);
    }
}

}  // namespace simrob::host::meshes
