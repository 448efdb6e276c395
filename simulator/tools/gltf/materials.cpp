#include "tools/gltf/materials.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/image.hpp"
#include "core/rendering/appearance.hpp"

namespace simrob::host::gltf {
namespace {

/// That which gives a highlight about as wide as the Phong exponent does.
double roughness_of(const Material& material) {
    if (lets_light_through(material)) return 0.05;
    if (std::ranges::max(material.specular) <= 0) return 0.9;
    return std::pow(2 / (std::max(material.shininess, 0.0F) + 2), 0.25);
}

}  // namespace

Colour linear(const Colour& colour) {
    Colour result{};
    std::ranges::transform(colour, result.begin(), [](float level) {
        return std::clamp(level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F), 0.0F, 1.0F);
    });
    return result;
}

std::size_t Materials::add(const Material& material, Finish finish) {
    const Material shown = finish == Finish::glass ? as_glass(material) : material;
    const Colour base = finish == Finish::glowing ? Colour() : linear(shown.diffuse);
    Json surface{{"baseColorFactor", {base[0], base[1], base[2], std::clamp(shown.opacity, 0.0F, 1.0F)}},
                 {"metallicFactor", 0},
                 {"roughnessFactor", roughness_of(shown)}};
    if (const auto texture = texture_of(shown)) surface["baseColorTexture"] = {{"index", *texture}};
    Json json{{"pbrMetallicRoughness", std::move(surface)}, {"doubleSided", true}};
    if (!shown.name.empty()) json["name"] = shown.name;
    if (shown.opacity < 1) json["alphaMode"] = "BLEND";
    if (finish == Finish::glowing) json["emissiveFactor"] = linear(shown.diffuse);
    return document_.share("materials", std::move(json));
}

std::optional<std::size_t> Materials::texture_of(const Material& material) {
    const std::shared_ptr<const std::string>& file = material.embedded_texture;  // a recording embeds them all
    if (!file) return std::nullopt;
    const auto [entry, is_new] = textures_.try_emplace(file);
    if (!is_new) return entry->second;
    if (const std::optional<Image> image = decode_image(*file)) {
        // glTF has only these two formats. A PNG file is written anew, since it may not have a colour profile.
        const std::size_t source = file->starts_with("\xFF\xD8") ? document_.add_image(*file, "image/jpeg")
                                                                 : document_.add_image(encode_png(*image), "image/png");
        entry->second = document_.share("textures", {{"source", source}});
    }
    return entry->second;
}

}  // namespace simrob::host::gltf
