#include "io/meshes/mesh_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/meshes/assimp_scene.hpp"
#include "io/meshes/child.hpp"
#include "io/meshes/obj.hpp"
#include "io/meshes/scanning.hpp"
#include "io/meshes/stl.hpp"
#include "io/meshes/textures.hpp"

namespace simrob::host::meshes {
namespace {

constexpr std::array extensions{".3ds", ".obj", ".stl", ".dae", ".gltf", ".glb", ".fbx", ".ply"};

std::string extension_of(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

/// What failed downloads leave behind.
void refuse_stand_ins(std::string_view bytes) {
    if (bytes.empty()) throw Refusal("it is empty. Export it again, or copy it again in full");
    if (bytes.starts_with("version https://git-lfs")) {
        throw Refusal("it is only a Git LFS pointer. Fetch the real file with `git lfs pull`");
    }
    const std::string start = lower_case(std::string(without_blanks(bytes.substr(0, 64))));
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        throw Refusal("it is a web page. Download the raw file, not the page that shows it");
    }
}

Survey survey_file(std::string_view extension, std::string bytes, Companions& companions) {
    if (extension == ".3ds") return survey_3ds(bytes);
    if (extension == ".dae") return survey_collada(std::move(bytes));
    if (extension == ".fbx") return survey_fbx(std::move(bytes));
    if (extension == ".ply") return survey_ply(std::move(bytes));
    return survey_gltf(std::move(bytes), companions);
}

/// Several times what assimp needs for a sound file of this size.
Allowance allowance_for(const Survey& survey) {
    constexpr std::uint64_t megabyte = 1'000'000;
    std::uint64_t bytes = survey.content.size();
    for (const auto& [name, content] : survey.side_files) {
        bytes += content.size();
    }
    const auto [triangles, objects] = survey.size;
    return {.bytes = 256 * megabyte + 100 * bytes + 2000 * triangles + 20'000 * objects,
            .seconds = 3 + 2 * bytes / megabyte + triangles / 20'000 + objects / 500};
}

/// For the formats that are z up unless the user says otherwise.
Scene turned(Scene scene, std::optional<UpAxis> up) {
    for (Scene::Instance& instance : scene.instances) {
        instance.transform = turn_to_z_up(up == UpAxis::y ? Axis::y : Axis::z);
    }
    return scene;
}

Scene read_scene(const std::filesystem::path& path, std::string bytes, std::optional<UpAxis> up, Companions& companions,
                 std::vector<std::string>& warnings) {
    refuse_stand_ins(bytes);
    const std::string extension = extension_of(path);
    if (extension == ".stl") return turned(read_stl(std::move(bytes)), up);
    if (extension == ".obj")
        return turned(read_obj(std::move(bytes), path.stem().string() + ".mtl", companions, warnings), up);
    const Survey survey = survey_file(extension, std::move(bytes), companions);
    return parse_in_child([&] { return parse_with_assimp(survey, up); }, allowance_for(survey));
}

Mesh read_mesh(FileSource& files, const std::filesystem::path& path, std::optional<UpAxis> up, const Location& asked_at,
               std::vector<std::string>& warnings) {
    std::string bytes = files.read(path, asked_at);
    if (!is_mesh_file(path)) {
        throw Refusal(fmt::format("its name does not end like that of a mesh file. Export it as one of {}",
                                  fmt::join(extensions, ", ")));
    }
    Companions companions(files, path);
    Scene scene = read_scene(path, std::move(bytes), up, companions, warnings);
    std::vector<Material> materials = textured_materials(scene, companions, warnings);
    Mesh mesh = place_instances(std::move(scene));
    mesh.materials = std::move(materials);
    return mesh;
}

}  // namespace
}  // namespace simrob::host::meshes

namespace simrob::host {

bool is_mesh_file(const std::filesystem::path& path) {
    return std::ranges::count(meshes::extensions, meshes::extension_of(path)) > 0;
}

Mesh load_mesh(FileSource& files, const std::filesystem::path& path, std::optional<UpAxis> up, const Location& asked_at,
               std::vector<std::string>& warnings) {
    try {
        std::vector<std::string> remarks;
        Mesh mesh = meshes::read_mesh(files, path, up, asked_at, remarks);
        for (const std::string& remark : remarks) {
            const std::string warning = Location::in_file(path).annotate(remark);
            if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
        }
        return mesh;
    } catch (const meshes::Refusal& refusal) {
        throw InputError(asked_at, fmt::format("cannot load the mesh '{}': {}", path.string(), refusal.what()));
    }
}

}  // namespace simrob::host
