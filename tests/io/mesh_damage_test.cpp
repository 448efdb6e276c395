// Files that are truncated, damaged or beyond the limits.
#include "io/mesh_fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test::samples {
namespace {

using MeshDamage = MeshTest;

TEST_F(MeshDamage, WhatAFailedDownloadLeavesIsNamed) {
    for (const auto& [name, content] : in_every_format(cuboid(1, 1, 1))) {
        EXPECT_THAT(refusal(name, ""), mentions(name, "empty"));
        EXPECT_THAT(refusal(name, "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n"),
                    mentions(name, "git lfs pull"));
        EXPECT_THAT(refusal(name, "\n\n<!DOCTYPE html>\n<html></html>"), mentions(name, "web page"));
    }
}

TEST_F(MeshDamage, AVertexThatIsNotFiniteIsRefused) {
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), 1e30F}) {
        Solid box = cuboid(1, 1, 1);
        box.coordinates[4] = bad;
        for (const auto& [name, content] : in_every_format(box)) {
            EXPECT_THAT(refusal(name, content),
                        mentions(name, bad == 1e30F ? "the limit is 10 km" : "not finite", "Export it again"))
                << bad;
        }
    }
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 -1.#IND00 0\nv 0 1 0\nf 1 2 3\n"), mentions("line 2", "not finite"));
}

TEST_F(MeshDamage, AFileWithAnEndMarkOrALengthIsRefusedWhereverItIsCut) {
    for (const auto& [name, content] : in_every_format(cuboid(1, 1, 1))) {
        if (name == "box.obj") continue;
        for (std::size_t length = 1; length + 1 < content.size(); length += 1 + content.size() / 40) {
            EXPECT_THAT(refusal(name, content.substr(0, length)), mentions(name, "Export it again")) << length;
        }
    }
}

TEST_F(MeshDamage, AUnitMustBeAPositiveLength) {
    for (const int unit : {0, -1}) {
        const Solid box = cuboid(1, 1, 1);
        EXPECT_THAT(refusal("a.dae", Collada{box, "Z_UP", std::to_string(unit)}.text()), mentions("a.dae", "unit"));
        EXPECT_THAT(refusal("a.fbx", Fbx{box, 2, 1, 1.0 * unit}.text()), mentions("a.fbx", "damaged"));
    }
}

TEST_F(MeshDamage, AnObjFileIsRefusedWhereItsCutShows) {
    const std::string points = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1 2 3\n";
    for (const char* ending : {"f", "f 1 2", "f 1//1 2//1 3", "f 1//1 2//1 3//", "v 1 2", "v 1 2 3", "vn 0 -"}) {
        EXPECT_THAT(refusal("a.obj", points + ending), mentions("a.obj", "truncated")) << ending;
    }
    EXPECT_THAT(refusal("a.obj", points + std::string(100, '\0')), mentions("not text"));
    EXPECT_THAT(refusal("a.obj", points + "f 1 2 4\n"), mentions("line 6", "does not exist"));
}

TEST_F(MeshDamage, VerticesLeftWithoutFacesBetrayACutBetweenFaces) {
    const std::string grid = grid_mesh(Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY(), 10, 10);
    const std::string some_faces = grid.substr(0, grid.find('\n', grid.find("f ") + 100));
    EXPECT_THAT(refusal("a.obj", some_faces), mentions("truncated", "belong to no face"));
    read("a.obj", some_faces + '\n');
    EXPECT_THAT(warnings, testing::ElementsAre(mentions("a.obj", "may be truncated")));
}

TEST_F(MeshDamage, AnAbsurdCountInASmallFileIsRefused) {
    const Solid box = cuboid(1, 1, 1);
    std::string glb = Gltf{box}.glb();
    for (const auto& [name, content] : std::vector<Sample>{
             {"a.stl", binary_stl(box).replace(80, 4, bytes_of(4'000'000'000U))},
             {"a.ply", replaced(binary_ply(box), "vertex 8", "vertex 4000000000")},
             {"a.dae", replaced(Collada{box}.text(), R"(count="24")", R"(count="4000000000")")},
             {"a.gltf", replaced(Gltf{box}.with_data_uri(), R"("count": 8)", R"("count": 4000000000)")},
             {"a.glb", glb.replace(12, 4, bytes_of(4'000'000'000U))},
             {"a.3ds", replaced(file_3ds(object_3ds("a", box), node_3ds("a", {})), std::string(10, '\0') + bytes_of(1U),
                                std::string(10, '\0') + bytes_of(4'000'000'000U))}}) {
        EXPECT_THAT(refusal(name, content), mentions(name, "truncated", "Export it again"));
    }
}

TEST_F(MeshDamage, InstancesCountTowardsTheLimitOnTriangles) {
    const Solid solid = thousand_triangles();
    const auto beyond_limit = mentions("5001000 triangles", "limit is 5000000", "Simplify");
    EXPECT_THAT(refusal("a.3ds", file_3ds(object_3ds("a", solid), repeated(node_3ds("a", {}), 5001))), beyond_limit);
    EXPECT_THAT(
        refusal("a.dae",
                Collada{.solid = solid, .nodes = repeated("<node>" + collada_instance + "</node>", 5001)}.text()),
        beyond_limit);
    EXPECT_THAT(
        refusal("a.glb", Gltf{solid, R"({"children": [1)" + repeated(", 1", 5000) + R"(]}, {"mesh": 0})"}.glb()),
        beyond_limit);
    EXPECT_THAT(refusal("a.obj", obj(cuboid(1, 1, 1)) + "f" + repeated(" 1 2 3", 1'666'667) + "\n"),
                mentions("limit is 5000000"));
}

TEST_F(MeshDamage, NodesThatDoubleAtEveryLevelAreRefused) {
    std::string collada;
    std::string gltf;
    for (int i = 0; i < 100; ++i) {
        collada +=
            fmt::format(R"(<node id="n{0}"><instance_node url="#n{1}"/><instance_node url="#n{1}"/></node>)", i, i + 1);
        gltf += fmt::format(R"({{"children": [{0}, {0}]}}, )", i + 1);
    }
    const Collada file{
        .solid = cuboid(1, 1, 1), .nodes = R"(<node><instance_node url="#n0"/></node>)", .library_nodes = collada};
    EXPECT_THAT(refusal("a.dae", file.text()), mentions("a.dae", "than a file of its size"));
    EXPECT_THAT(refusal("a.glb", Gltf{cuboid(1, 1, 1), gltf + "{}"}.glb()),
                mentions("a.glb", "than a file of its size"));
}

TEST_F(MeshDamage, AThousandLevelsLoadAndEndlessNestingIsRefused) {
    const Solid box = cuboid(1, 1, 1);
    const auto nested = [&](int levels) {
        std::string gltf;
        std::string nodes;
        for (int i = 1; i < levels; ++i) {
            gltf += fmt::format(R"({{"children": [{}]}}, )", i);
            nodes += node_3ds(std::to_string(i), {}, {}, i - 2);
        }
        const std::string collada = repeated("<node>", levels) + collada_instance + repeated("</node>", levels);
        return std::vector<Sample>{
            {"a.glb", Gltf{box, gltf + R"({"mesh": 0})"}.glb()},
            {"a.dae", Collada{.solid = box, .nodes = collada}.text()},
            {"a.3ds", file_3ds(object_3ds("a", box), nodes + node_3ds("a", {}, {}, levels - 2))}};
    };
    for (const auto& [name, content] : nested(1000))
        EXPECT_EQ(refusal(name, content), "no error");
    for (const auto& [name, content] : nested(30'000))
        EXPECT_THAT(refusal(name, content), testing::AnyOf("no error", mentions(name, "Export it again")));
    EXPECT_THAT(refusal("a.gltf", repeated("[", 100'000)), mentions("damaged"));
    EXPECT_THAT(refusal("a.fbx", repeated("A: {\n", 100'000)), mentions("damaged"));
}

TEST_F(MeshDamage, ANodeThatContainsItselfIsRefused) {
    const Solid box = cuboid(1, 1, 1);
    EXPECT_THAT(refusal("a.glb", Gltf{box, R"({"children": [1]}, {"children": [0], "mesh": 0})"}.glb()),
                mentions("damaged"));
    EXPECT_THAT(
        refusal("a.dae", Collada{.solid = box, .nodes = R"(<node id="a"><instance_node url="#a"/></node>)"}.text()),
        mentions("damaged"));
    EXPECT_THAT(refusal("a.fbx", replaced(Fbx{box}.text(), R"("OO", 3, 2)", R"("OO", 2, 2)")),
                mentions("a.fbx", "damaged"));
}

TEST_F(MeshDamage, AnyDamageGivesASoundMeshOrARefusal) {
    const std::vector<Sample> sound = in_every_format(cuboid(1, 2, 3));
    check_property(400, [&] {
        auto [name, content] = sound[any_int(0, static_cast<int>(sound.size()))];
        for (int faults = any_int(1, 4); faults > 0 && !content.empty(); --faults) {
            const int at = any_int(0, static_cast<int>(content.size()));
            const std::array<std::string, 4> patches{
                {{static_cast<char>(any_int(0, 256))}, "9", "\xFF\xFF\xFF\x7F", ""}};
            const std::string& patch = patches[any_int(0, 4)];
            content.replace(at, patch.empty() ? any_int(1, 1000) : patch.size(), patch);
        }
        try {
            const Mesh mesh = read(name, content);
            RC_ASSERT(mesh.bounds.sizes().allFinite());
            for (const MeshPart& part : mesh.parts) {
                RC_ASSERT(part.material < mesh.materials.size());
                for (const auto& triangle : part.triangles)
                    RC_ASSERT(std::ranges::max(triangle) < part.vertices.size());
            }
        } catch (const InputError& error) {
            RC_ASSERT(std::string(error.what()).find(name) != std::string::npos);
        }
    });
}

}  // namespace
}  // namespace simrob::host::test::samples
