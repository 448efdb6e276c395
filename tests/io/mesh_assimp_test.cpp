// Why io/meshes does more than call assimp: each test has a file that assimp alone gets wrong. What it does is checked
// on 5.2, the oldest version that we support. When a later one is the oldest, delete the code that it makes needless.
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include <assimp/Importer.hpp>
#include <span>

#include "io/mesh_fixture.hpp"

namespace simrob::host::test::samples {
namespace {

class PlainAssimp : public MeshTest {
protected:
    /// Null if it refuses the file.
    const aiScene* plain(const std::string& name, const std::string& content, unsigned steps = 0) {
        return assimp_.ReadFile(put(name, content), steps);
    }

    /// The triangles that it places, y up for COLLADA and 3DS; none if it refuses the file.
    Mesh plain_mesh(const std::string& name, const std::string& content) {
        Mesh mesh;
        const aiScene* scene = plain(name, content, aiProcess_Triangulate | aiProcess_PreTransformVertices);
        for (unsigned i = 0; scene != nullptr && i < scene->mNumMeshes; ++i) {
            const aiMesh& source = *scene->mMeshes[i];
            MeshPart& part = mesh.parts.emplace_back();
            for (const aiVector3D& point : std::span(source.mVertices, source.mNumVertices)) {
                part.vertices.push_back({{point.x, point.y, point.z}});
                mesh.bounds.extend(Vec3(point.x, point.y, point.z));
            }
            for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
                if (face.mNumIndices == 3)
                    part.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
            }
        }
        return mesh;
    }

    static bool is_another_version() { return aiGetVersionMajor() != 5 || aiGetVersionMinor() != 2; }

    const Solid box = cuboid(1, 2, 3);

private:
    Assimp::Importer assimp_;
};

TEST_F(PlainAssimp, JoinsTheWrongObjVerticesAndLoadsACutFile) {
    const auto triangle = [](const std::string& second) {
        return "v 0 0 0\n" + second + "\nv 0 2 0\nv 0 0 3\nf 1 2 3\n";
    };
    const std::string cut = obj(box).substr(0, obj(box).size() - 19);
    for (const char* second : {"  v 0.5 0 0", "v .5 0 0"})
        EXPECT_DOUBLE_EQ(area_of(read("a.obj", triangle(second))), 0.5);
    EXPECT_THAT(refusal("a.obj", cut), mentions("truncated"));

    if (is_another_version()) return;
    for (const char* second : {"  v 0.5 0 0", "v .5 0 0"})
        EXPECT_DOUBLE_EQ(area_of(plain_mesh("a.obj", triangle(second))), 3);
    EXPECT_EQ(plain_mesh("a.obj", cut).triangle_count(), 9U);
}

TEST_F(PlainAssimp, IgnoresTheScaleOfAnMtlTexture) {
    put("a.mtl", "newmtl tiles\nmap_Kd -s 4 4 1 " + put("tile.png") + "\n");
    const std::string file = "mtllib a.mtl\nusemtl tiles\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n";
    EXPECT_EQ(read("a.obj", file).parts.at(0).vertices.at(0).uv[0], 2);

    if (is_another_version()) return;
    const aiScene* scene = plain("a.obj", file);
    ASSERT_NE(scene, nullptr);
    aiUVTransform transform;
    scene->mMaterials[scene->mMeshes[0]->mMaterialIndex]->Get(AI_MATKEY_UVTRANSFORM_DIFFUSE(0), transform);
    EXPECT_EQ(scene->mMeshes[0]->mTextureCoords[0][0].x * transform.mScaling.x, 0.5);
}

TEST_F(PlainAssimp, FillsTheNotchOfAnLShapedFloor) {
    const Solid corners{{0, 0, 0, 2, 0, 0, 2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0}, {0, 1, 2}};
    for (const auto& [name, content] :
         std::vector<Sample>{{"a.obj", replaced(obj(corners), "f 1 2 3", "f 1 2 3 4 5 6")},
                             {"a.ply", replaced(text_ply(corners), "3 0 1 2", "6 0 1 2 3 4 5")}}) {
        EXPECT_DOUBLE_EQ(area_of(read(name, content)), 3) << name;
        if (is_another_version()) continue;
        EXPECT_DOUBLE_EQ(area_of(plain_mesh(name, content)), 4) << name;
    }
}

TEST_F(PlainAssimp, LoadsACutStlFileAndNotAPaddedOne) {
    const std::string cut = text_stl(box).substr(0, text_stl(box).rfind("facet normal"));
    const std::string padded = binary_stl(box, "solid part") + "\r\n";
    EXPECT_THAT(refusal("a.stl", cut), mentions("truncated"));
    EXPECT_EQ(read("a.stl", padded).triangle_count(), 12U);

    if (is_another_version()) return;
    EXPECT_EQ(plain_mesh("a.stl", cut).triangle_count(), 11U);
    EXPECT_EQ(plain_mesh("a.stl", padded).triangle_count(), 0U);
}

TEST_F(PlainAssimp, LoadsACutPlyFile) {
    Solid large = box;  // it refuses a cut binary file of under a megabyte
    large.corners.resize(600'000);
    for (const auto& [whole, triangles] : {std::pair(text_ply(box), 12U), std::pair(binary_ply(large), 200'000U)}) {
        EXPECT_EQ(read("a.ply", whole).triangle_count(), triangles);
        const std::string cut = whole.substr(0, whole.size() - 40);
        EXPECT_THAT(refusal("a.ply", cut), mentions("truncated"));
        if (is_another_version()) continue;
        EXPECT_NE(plain("a.ply", cut), nullptr);
    }
}

TEST_F(PlainAssimp, Doubles3dsObjectsThatShareAName) {
    const std::string file = file_3ds(object_3ds("box", box) + object_3ds("box", cuboid(1, 1, 1)),
                                      node_3ds("box", {}) + node_3ds("box", {20, 0, 0}));
    EXPECT_EQ(read("a.3ds", file).triangle_count(), 24U);

    if (is_another_version()) return;
    EXPECT_EQ(plain_mesh("a.3ds", file).triangle_count(), 48U);
}

TEST_F(PlainAssimp, LosesALate3dsMaterialAndAnObjectWithAFlatFrame) {
    const std::string late = file_3ds(object_3ds("a", box, {}, "ice") + material_3ds("ice", ""));
    const std::string flat = replaced(file_3ds(object_3ds("a", box), node_3ds("a", {})),
                                      bytes_of(std::array<float, 9>{1, 0, 0, 0, 1, 0, 0, 0, 1}), std::string(36, '\0'));
    EXPECT_EQ(material_of(read("a.3ds", late)).name, "ice");
    EXPECT_DOUBLE_EQ(area_of(read("a.3ds", flat)), 22);

    if (is_another_version()) return;
    EXPECT_TRUE(std::isnan(area_of(plain_mesh("a.3ds", flat))));
    const aiScene* scene = plain("a.3ds", late);
    ASSERT_NE(scene, nullptr);
    EXPECT_STRNE(scene->mMaterials[scene->mMeshes[0]->mMaterialIndex]->GetName().C_Str(), "ice");
}

TEST_F(PlainAssimp, LaysAColladaFileOnItsSideForABlank) {
    const std::string file = replaced(Collada{box, " Z_UP "}.text(), " 1 0 0 1 ", "1 0 0 1");
    EXPECT_EQ(read("a.dae", file).bounds.sizes().z(), 3);

    if (is_another_version()) return;
    EXPECT_EQ(plain_mesh("a.dae", file).bounds.sizes().y(), 2);
    EXPECT_EQ(plain("a.dae", Collada{box}.text()), nullptr) << "its colour has blanks round it";
}

TEST_F(PlainAssimp, DropsTheInstancesThatAGltfExtensionPlaces) {
    // One box at each of the box's own eight corners.
    const Gltf boxes{box,
                     R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})"};
    const std::string file = replaced(boxes.with_data_uri(), R"("scene": 0)",
                                      R"("extensionsRequired": ["EXT_mesh_gpu_instancing"], "scene": 0)");
    EXPECT_THAT(refusal("a.gltf", file), mentions("a.gltf", "EXT_mesh_gpu_instancing", "Export it again"));

    if (is_another_version()) return;
    EXPECT_EQ(plain_mesh("a.gltf", file).triangle_count(), 12U);
}

}  // namespace
}  // namespace simrob::host::test::samples
