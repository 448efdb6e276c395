// Our own mesh readers, and what prepares a file for assimp. assimp itself runs in another process.
#include "fuzz/sandbox.hpp"
#include "io/mesh_samples.hpp"
#include "io/meshes/limits.hpp"
#include "io/meshes/mesh_file.hpp"
#include "io/meshes/preparation.hpp"
#include "runtime/import/import_process.hpp"

namespace simrob::host::fuzz {
namespace {

Inputs boxes(std::initializer_list<std::string_view> extensions) {
    Inputs seeds;
    for (const auto& [name, content] : test::samples::in_every_format(test::samples::cuboid(1, 2, 3))) {
        for (const std::string_view extension : extensions) {
            if (lower_case(name).ends_with(extension)) seeds.push_back(content);
        }
    }
    return seeds;
}

void load_as(const std::string& name, const std::string& content) {
    std::vector<std::string> warnings;
    load_mesh(fresh_assets().files(), *make_mesh_importer(SIMROB_BUILD_DIR),
              put_file("worlds/meshes/" + name, content).text, std::nullopt, {}, warnings);
}

const std::string painted_obj = R"(mtllib input.mtl
o plate
v 0 0 0
v 2 0 0 1 0 0
v 2 2 0
v 1 .5 0
v 0 2 \
 0
vt 0 1
vn 0 0 1
g top
usemtl paint
s 1
f 1/1/1 2/1/1 3/1/1 4/1/1 -1/-1/-1
)";

const std::string paint_mtl = R"(newmtl paint
Kd 1 0.5 0
Ks 0.1 0.1 0.1
Ns 20
d 0.5
Tr 0.5
map_Kd -s 1 1 1 -o 0.5 -clamp on ..\Meshes\wall%2Epng
)";

void read_obj_file(const std::string& input) {
    put_file("worlds/meshes/input.mtl", paint_mtl);
    load_as("input.obj", input);
}

void read_mtl_file(const std::string& input) {
    put_file("worlds/meshes/input.mtl", input);
    load_as("input.obj", painted_obj);
}

void read_stl_file(const std::string& input) {
    load_as("input.stl", input);
}

}  // namespace

std::vector<Target> mesh_targets() {
    using meshes::Refusal;
    return {
        {"obj", accepts<InputError, read_obj_file>,
         [] {
             return Inputs{painted_obj, boxes({".obj"}).front()};
         }},
        {"mtl", accepts<InputError, read_mtl_file>, [] { return Inputs{paint_mtl}; }},
        {"stl", accepts<InputError, read_stl_file>, [] { return boxes({".stl"}); }},
        {"ply", accepts<Refusal, meshes::prepare_ply>, [] { return boxes({".ply"}); }},
        {"3ds", accepts<Refusal, meshes::prepare_3ds>, [] { return boxes({".3ds"}); }},
        {"gltf", accepts<Refusal, meshes::prepare_gltf>,
         [] {
             return boxes({".gltf", ".glb"});
         }},
        {"collada", accepts<Refusal, meshes::prepare_collada>, [] { return boxes({".dae"}); }},
    };
}

}  // namespace simrob::host::fuzz
