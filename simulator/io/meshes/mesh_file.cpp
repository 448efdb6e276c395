#include "io/meshes/mesh_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/files/text.hpp"
#include "io/meshes/obj.hpp"
#include "io/meshes/preparation.hpp"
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

ImportRequest prepare_file(std::string_view extension, std::string bytes) {
    if (extension == ".3ds") return prepare_3ds(bytes);
    std::string content = decode_text(std::move(bytes));  // no binary file of these formats starts like a mark
    if (extension == ".dae") return prepare_collada(content);
    if (extension == ".ply") return prepare_ply(with_line_feeds(std::move(content)));
    if (extension == ".fbx") return {Format::fbx, std::move(content)};
    return prepare_gltf(std::move(content));
}

/// For the formats that are z up unless the user says otherwise.
Scene turned(Scene scene, std::optional<UpAxis> up) {
    for (Scene::Instance& instance : scene.instances) {
        instance.transform = turn_to_z_up(up == UpAxis::y ? Axis::y : Axis::z);
    }
    return scene;
}

Scene read_scene(MeshImporter& importer, const std::filesystem::path& path, std::string bytes, std::optional<UpAxis> up,
                 SideFiles& side_files, std::vector<std::string>& warnings) {
    refuse_stand_ins(bytes);
    const std::string extension = extension_of(path);
    if (extension == ".stl") return turned(read_stl(std::move(bytes)), up);
    if (extension == ".obj")
        return turned(read_obj(std::move(bytes), path.stem().string() + ".mtl", side_files, warnings), up);
    ImportRequest request = prepare_file(extension, std::move(bytes));
    request.up = up;
    return importer.parse(request, side_files);
}

Mesh read_mesh(FileSource& files, MeshImporter& importer, const std::filesystem::path& path, std::optional<UpAxis> up,
               const Location& asked_at, std::vector<std::string>& warnings) {
    std::string bytes = files.read(path, asked_at);
    if (!is_mesh_file(path)) {
        throw Refusal(fmt::format("its extension is not that of a mesh file. Export it as one of {}",
                                  fmt::join(extensions, ", ")));
    }
    SideFiles side_files(files, path);
    Scene scene = read_scene(importer, path, std::move(bytes), up, side_files, warnings);
    std::vector<Material> materials = textured_materials(scene, side_files, warnings);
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

Mesh load_mesh(FileSource& files, MeshImporter& importer, const std::filesystem::path& path, std::optional<UpAxis> up,
               const Location& asked_at, std::vector<std::string>& warnings) {
    try {
        std::vector<std::string> remarks;
        Mesh mesh = meshes::read_mesh(files, importer, path, up, asked_at, remarks);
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
