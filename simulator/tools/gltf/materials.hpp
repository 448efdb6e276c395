// Our materials as glTF's metallic-roughness ones, with their textures.
#pragma once

#include <optional>

#include "core/model/mesh.hpp"
#include "tools/gltf/document.hpp"

namespace simrob::host::gltf {

enum class Finish {
    plain,
    glass,
    glowing,  ///< it gives out its colour, as a lamp does
};

/// From sRGB, in which our colours are given.
Colour linear(const Colour& colour);

class Materials {
public:
    explicit Materials(Document& document) : document_(document) {}

    std::size_t add(const Material& material, Finish finish);
    /// Nothing without a texture, or with one that cannot be decoded. The window too draws a plain colour then.
    std::optional<std::size_t> texture_of(const Material& material);

private:
    Document& document_;
    std::map<std::shared_ptr<const std::string>, std::optional<std::size_t>> textures_;  ///< by their files
};

}  // namespace simrob::host::gltf
