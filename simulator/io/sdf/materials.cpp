// An SDF <material>: its colours, its texture, or the Ogre script that it names.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/model/shape_mesh.hpp"
#include "io/files/text.hpp"
#include "io/sdf/geometry.hpp"

namespace simrob::host::sdf {
namespace {

struct StockMaterial {
    std::string_view word;  ///< in its name, as in Gazebo/RedBright
    Colour colour;
};

/// The textured ones are plain here. The first match counts.
constexpr auto stock_materials = std::to_array<StockMaterial>({
    {"darkgr", {0.2F, 0.2F, 0.2F}},    {"gray", {0.7F, 0.7F, 0.7F}},
    {"grey", {0.7F, 0.7F, 0.7F}},      {"white", {1, 1, 1}},
    {"black", {0.08F, 0.08F, 0.08F}},  {"sky", {0.13F, 0.44F, 0.7F}},
    {"red", {0.9F, 0.1F, 0.1F}},       {"green", {0.1F, 0.8F, 0.1F}},
    {"blue", {0.1F, 0.1F, 0.9F}},      {"yellow", {0.95F, 0.9F, 0.1F}},
    {"purple", {0.8F, 0.1F, 0.8F}},    {"turquoise", {0.1F, 0.85F, 0.85F}},
    {"orange", {1, 0.5F, 0.05F}},      {"gold", {0.8F, 0.65F, 0.12F}},
    {"indigo", {0.33F, 0, 0.5F}},      {"wood", {0.68F, 0.5F, 0.3F}},
    {"brick", {0.6F, 0.3F, 0.22F}},    {"grass", {0.3F, 0.5F, 0.2F}},
    {"road", {0.28F, 0.28F, 0.29F}},   {"tile", {0.85F, 0.85F, 0.82F}},
    {"painted", {0.85F, 0.84F, 0.8F}},
});

std::optional<Colour> read_rgb(const XmlNode& node) {
    const std::vector<double> n = node.numbers();
    if (n.size() < 3) return std::nullopt;
    const double full = std::max({n[0], n[1], n[2]}) > 2 ? 255 : 1;
    const auto channel = [&](int i) { return static_cast<float>(std::clamp(n[i] / full, 0.0, 1.0)); };
    return Colour{channel(0), channel(1), channel(2)};
}

/// The first `texture` of a material in an Ogre script.
std::string texture_in_script(const std::string& script, const std::string& material) {
    std::istringstream words(script);
    bool is_in_it = false;
    for (std::string last, word; words >> word; last = word) {
        if (last == "material") is_in_it = word.substr(0, word.find('{')) == material;
        if (last == "texture" && is_in_it) return word;
    }
    return {};
}

std::optional<std::filesystem::path> scripted_texture(const XmlNode& script, ModelImport& import) {
    FileSource& files = import.assets.files();
    std::vector<std::filesystem::path> folders;
    for (const XmlNode& uri : script.children("uri")) {
        if (const auto folder = import.finder.seek_folder(uri.text(), uri.location())) folders.push_back(*folder);
        if (const auto file = import.finder.seek(uri.text(), uri.location())) folders.push_back(file->parent_path());
    }
    std::string name;
    for (const std::filesystem::path& folder : folders) {
        for (const std::string& file : files.list(folder)) {
            if (name.empty() && lower_case(file).ends_with(".material"))
                name =
                    texture_in_script(decode_text(files.read(folder / file, script.location())), script["name"].text());
        }
    }
    for (const std::filesystem::path& folder : name.empty() ? decltype(folders)() : folders) {
        for (const std::filesystem::path& place : {folder / name, folder.parent_path() / "textures" / name}) {
            if (auto found = files.find_ignoring_case(place)) return found;
        }
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> texture_of(const XmlNode& material, ModelImport& import) {
    const XmlNode map =
        material["pbr/metal/albedo_map"] ? material["pbr/metal/albedo_map"] : material["pbr/specular/albedo_map"];
    const std::string script = material["script/name"].text();
    if (map.text().empty() && (script.empty() || script.starts_with("Gazebo/") || script == "__default__"))
        return std::nullopt;
    auto texture = map ? import.finder.seek(map.text(), map.location()) : scripted_texture(material["script"], import);
    if (!texture)
        import.assets.omit(material.location(),
                           fmt::format("the material '{}', whose texture is not found", map ? map.text() : script));
    return texture;
}

}  // namespace

std::optional<Colour> colour_of(const XmlNode& visual) {
    const XmlNode material = visual["material"];
    if (const std::optional<Colour> diffuse = read_rgb(material["diffuse"])) return diffuse;
    const std::string name = lower_case(material["script/name"].text());
    const auto* const stock = std::ranges::find_if(stock_materials, [&](const StockMaterial& one) {
        return name.starts_with("gazebo/") && name.find(one.word) != std::string::npos;
    });
    const std::optional<Colour> ambient = read_rgb(material["ambient"]);
    if (stock == stock_materials.end()) return ambient;
    Colour colour = stock->colour;  // Gazebo's building editor tints one by its ambient colour
    for (std::size_t i = 0; i < colour.size() && ambient && std::ranges::max(*ambient) > 0; ++i) {
        colour.at(i) *= ambient->at(i);
    }
    return colour;
}

Geom dressed(Geom geom, const XmlNode& visual, ModelImport& import) {
    const std::optional<Colour> colour = colour_of(visual);
    const std::optional<std::filesystem::path> texture = texture_of(visual["material"], import);
    const auto opacity = static_cast<float>(1 - std::clamp(visual["transparency"].number(0), 0.0, 1.0));
    const bool has_own_texture = geom.mesh && std::ranges::any_of(geom.mesh->materials, [](const Material& material) {
                                     return !material.texture.empty() || material.embedded_texture;
                                 });
    if (!texture && opacity == 1) {
        if (!has_own_texture) geom.colour = colour;
        return geom;
    }
    auto mesh = std::make_shared<Mesh>(mesh_of(geom));
    for (Material& material : mesh->materials) {
        material.opacity *= opacity;
        if (texture) material = {.diffuse = {1, 1, 1}, .opacity = opacity, .texture = *texture};
        if (colour && (!texture || visual["material/pbr"])) material.diffuse = *colour;
    }
    return {geom.pose, {}, mesh, scale_of(geom)};
}

}  // namespace simrob::host::sdf
