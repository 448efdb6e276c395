#include "io/meshes/mtl.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/files/text.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

/// Looks are not worth a refusal, so a bad number gives the fallback.
float take_setting(std::string_view& arguments, float fallback) {
    const float number = to_real(take_word(arguments)).value_or(fallback);
    return std::isfinite(number) ? number : fallback;
}

/// One number stands for a grey.
Colour mtl_colour(std::string_view arguments, const Colour& fallback) {
    const float red = take_setting(arguments, fallback[0]);
    return {red, take_setting(arguments, red), take_setting(arguments, red)};
}

/// With its options, as in "-s 2 2 1 -clamp on old brick.png".
void read_texture(std::string_view arguments, Scene::MaterialEntry& entry) {
    std::string_view rest = arguments;
    for (std::string_view option = take_word(rest); option.starts_with('-'); option = take_word(rest)) {
        std::vector numbers{to_real(take_word(rest))};  // every option has one value, and some have further numbers
        for (std::string_view next = rest; const std::optional<float> number = to_real(take_word(next)); rest = next) {
            numbers.push_back(number);
        }
        for (std::size_t axis = 0; axis < std::min<std::size_t>(numbers.size(), 2); ++axis) {
            if (option == "-s") entry.texture_scale.at(axis) = numbers[axis].value_or(1);
            if (option == "-o") entry.texture_offset.at(axis) = numbers[axis].value_or(0);
        }
        if (!without_blanks(rest).empty()) arguments = rest;
    }
    entry.texture_name = without_blanks(arguments);
}

void apply_statement(const std::string& keyword, std::string_view arguments, Scene::MaterialEntry& entry) {
    Material& material = entry.material;
    if (keyword == "kd") material.diffuse = mtl_colour(arguments, material.diffuse);
    if (keyword == "ks") material.specular = mtl_colour(arguments, material.specular);
    if (keyword == "ns") material.shininess = take_setting(arguments, 0);
    if (keyword == "map_kd") read_texture(arguments, entry);
    // A texture is multiplied by the colour, but Maya writes black beside one.
    if (keyword == "kd") entry.texture_replaces_colour = material.diffuse == Colour{0, 0, 0};
    if (keyword == "d" || keyword == "tr") {
        const float opacity = keyword == "d" ? take_setting(arguments, 1) : 1 - take_setting(arguments, 0);
        if (opacity > 0) material.opacity = opacity;  // exporters disagree on whether 0 is clear or opaque
    }
}

void read_library(std::string_view text, MaterialsByName& materials) {
    Scene::MaterialEntry* entry = nullptr;
    while (!text.empty()) {
        std::string_view line = take_until(text, '\n');
        const std::string keyword = lower_case(std::string(take_word(line)));
        if (keyword == "newmtl") {
            const std::string name(without_blanks(line));
            entry = &(materials[name] = {.material = {name}, .texture_replaces_colour = true});
        } else if (entry != nullptr) {
            apply_statement(keyword, line, *entry);
        }
    }
}

}  // namespace

MaterialsByName read_material_libraries(const std::set<std::string_view>& lines, std::string_view fallback,
                                        SideFiles& side_files, std::vector<std::string>& warnings) {
    MaterialsByName materials;
    std::set<std::string_view> names_read;
    const auto read = [&](std::string_view name) {
        if (names_read.contains(name)) return true;
        std::optional<std::string> library = side_files.read(name);
        if (!library) return false;
        read_library(with_line_feeds(decode_text(std::move(*library))), materials);
        names_read.insert(name);
        return true;
    };
    std::string_view missing;
    for (const std::string_view line : lines) {
        if (read(line)) continue;  // one name, which may have spaces
        bool found = false;
        for (std::string_view names = line; !names.empty();)
            found = read(take_word(names)) || found;
        if (!found && !read(fallback)) missing = line;
    }
    if (!missing.empty()) {
        warnings.push_back(fmt::format(
            "the material file '{}' is missing, so plain colours are drawn; put it beside the mesh", excerpt(missing)));
    }
    return materials;
}

}  // namespace simrob::host::meshes
