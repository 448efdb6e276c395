#include "io/meshes/textures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

std::string missing_textures_warning(const std::set<std::string>& names) {
    constexpr std::size_t most_shown = 3;
    constexpr std::size_t longest_name = 200;
    std::vector<std::string> shown;
    for (const std::string& name : names) {
        if (shown.size() < most_shown) shown.push_back(excerpt(name, longest_name));
    }
    if (names.size() == 1) {
        return fmt::format("the texture '{}' is missing, so a plain colour is drawn; put it beside the mesh", shown[0]);
    }
    return fmt::format("{} textures are missing ('{}'{}), so plain colours are drawn; put them beside the mesh",
                       names.size(), fmt::join(shown, "', '"), names.size() > most_shown ? " and more" : "");
}

}  // namespace

std::vector<Material> textured_materials(Scene& scene, SideFiles& side_files, std::vector<std::string>& warnings) {
    std::vector<std::shared_ptr<const std::string>> images;
    images.reserve(scene.images.size());
    for (std::string& image : scene.images) {
        images.push_back(std::make_shared<const std::string>(std::move(image)));
    }
    std::vector<Material> materials;
    std::set<std::string> missing;
    for (const Scene::MaterialEntry& entry : scene.materials) {
        Material& material = materials.emplace_back(entry.material);
        if (entry.texture_name.empty()) continue;
        if (entry.image) {
            material.embedded_texture = images.at(*entry.image);
        } else if (const auto path = side_files.find(entry.texture_name)) {
            material.texture = *path;
        } else {
            missing.insert(entry.texture_name);
            continue;
        }
        if (entry.texture_replaces_colour) material.diffuse = {1, 1, 1};
    }
    if (!missing.empty()) warnings.push_back(missing_textures_warning(missing));
    return materials;
}

}  // namespace simrob::host::meshes
