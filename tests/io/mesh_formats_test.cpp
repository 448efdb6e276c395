// Axes, units, placement and names, format by format.
#include "io/mesh_fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test::samples {
namespace {

using MeshFormats = MeshTest;
using testing::ElementsAre;

TEST_F(MeshFormats, ABoxStandsUprightInEveryFormat) {
    for (const auto& [name, content] : in_every_format(cuboid(1, 2, 3))) {
        const Mesh mesh = read(name, content);
        EXPECT_EQ(mesh.triangle_count(), 12U) << name;
        EXPECT_TRUE(spans(mesh, {0, 0, 0}, {1, 2, 3})) << name;
        EXPECT_THAT(warnings, testing::IsEmpty()) << name;
    }
}

TEST_F(MeshFormats, TheUsersUpAxisOverridesTheFilesButKeepsItsUnit) {
    const Solid box = cuboid(100, 200, 300);
    for (const auto& [name, content] : std::vector<Sample>{{"y.dae", Collada{box, "Y_UP", "0.01"}.text()},
                                                           {"z.dae", Collada{box, "Z_UP", "0.01"}.text()},
                                                           {"y.fbx", Fbx{box, 1, 1, 1}.text()},
                                                           {"z.fbx", Fbx{box, 2, 1, 1}.text()},
                                                           {"a.glb", Gltf{cuboid(1, 2, 3)}.glb()},
                                                           {"a.stl", binary_stl(cuboid(1, 2, 3))},
                                                           {"a.3ds", file_3ds(object_3ds("a", cuboid(1, 2, 3)))}}) {
        EXPECT_TRUE(spans(read(name, content, UpAxis::z), {0, 0, 0}, {1, 2, 3})) << name;
        EXPECT_TRUE(spans(read(name, content, UpAxis::y), {0, -3, 0}, {1, 0, 2})) << name;
    }
}

TEST_F(MeshFormats, ColladaAndFbxStateTheirAxisAndUnit) {
    const Solid box = cuboid(1, 2, 3);
    EXPECT_TRUE(spans(read("a.dae", Collada{box, "Y_UP"}.text()), {0, -3, 0}, {1, 0, 2}));
    EXPECT_TRUE(spans(read("a.dae", Collada{box, "X_UP"}.text()), {-2, -3, 0}, {0, 0, 1}));
    EXPECT_TRUE(spans(read("a.dae", Collada{box, "\n  Z_UP\n", "0.0254"}.text()), {0, 0, 0}, {0.0254, 0.0508, 0.0762}));
    EXPECT_TRUE(spans(read("a.fbx", Fbx{box, 1, 1, 1}.binary()), {0, -0.03, 0}, {0.01, 0, 0.02}));
    EXPECT_TRUE(spans(read("a.fbx", Fbx{box, 0}.text()), {-2, -3, 0}, {0, 0, 1}));
    EXPECT_TRUE(spans(read("a.fbx", Fbx{box, 2, -1}.text()), {0, -2, -3}, {1, 0, 0}));
    EXPECT_TRUE(spans(read("a.fbx", Fbx{box, 2, 1, 2.54}.text()), {0, 0, 0}, {0.0254, 0.0508, 0.0762}));
}

TEST_F(MeshFormats, ObjectsAndMaterialsHaveTheNamesOfTheModellingTool) {
    const Solid box = cuboid(1, 1, 1);
    for (const auto& [name, content] : std::vector<Sample>{
             {"a.3ds", file_3ds(object_3ds("Front wall", box, {}, "Red brick") + material_3ds("Red brick", ""))},
             {"objects.obj", "o Front wall\r\ng Front_wall_Red_brick\r\nusemtl Red brick\r\n" + obj(box)},
             {"groups.obj", "g Front wall\nusemtl Red brick\n" + obj(box)},
             {"a.dae", Collada{box}.text()},
             {"a.glb", Gltf{box}.glb()},
             {"text.fbx", Fbx{box}.text()},
             {"binary.fbx", Fbx{box}.binary()}}) {
        const Mesh mesh = read(name, content);
        EXPECT_THAT(part_names(mesh), ElementsAre("Front wall")) << name;
        EXPECT_EQ(material_of(mesh).name, "Red brick") << name;
    }
    EXPECT_THAT(part_names(read("a.stl", text_stl(box, "Front wall") + text_stl(box, "door"))),
                ElementsAre("Front wall", "door"));
}

TEST_F(MeshFormats, ANodeWithoutANameTakesTheNearestOne) {
    const Solid box = cuboid(1, 1, 1);
    EXPECT_THAT(part_names(read("a.glb", Gltf{box, R"({"mesh": 0})"}.glb())), ElementsAre("Block"));
    const std::string twice = replaced(Gltf{box, R"({"mesh": 0})"}.with_data_uri(), R"("primitives": [)",
                                       R"("primitives": [{"attributes": {"POSITION": 0}, "indices": 1}, )");
    EXPECT_THAT(part_names(read("a.gltf", twice)), ElementsAre("Block", "Block"));
    EXPECT_THAT(part_names(read("a.gltf", replaced(twice, R"("name": "Block", )", ""))), ElementsAre("", ""));
    const std::string nodes =
        fmt::format(R"(<node id="kerb">{0}</node><node name="ice"><node>{0}</node></node>)", collada_instance);
    EXPECT_THAT(part_names(read("a.dae", Collada{.solid = box, .nodes = nodes}.text())), ElementsAre("kerb", "ice"));
}

TEST_F(MeshFormats, NamesKeepTheirBytes) {
    EXPECT_THAT(part_names(read("a.3ds", file_3ds(object_3ds("ch\xE3o", cuboid(1, 1, 1))))), ElementsAre("ch\xE3o"));
    EXPECT_THAT(part_names(read("a.obj", "o chão\n" + obj(cuboid(1, 1, 1)))), ElementsAre("chão"));
}

TEST_F(MeshFormats, NodesPlaceA3dsObjectByItsPivotAsOftenAsTheyNameIt) {
    // Stored at x = 10..11 with its frame at 10, so 0..1 in that frame and -0.5..0.5 about its pivot.
    const std::string post = object_3ds("post", cuboid(1, 2, 3, 10), {10, 0, 0});
    const std::array<float, 3> pivot{0.5F, 0, 0};
    const Mesh mesh =
        read("a.3ds", file_3ds(post, node_3ds("post", {4, 0, 0}, pivot) + node_3ds("$$$DUMMY", {0, 5, 0}) +
                                         node_3ds("post", {7, 0, 1}, pivot, 1)));
    EXPECT_THAT(part_names(mesh), ElementsAre("post", "post"));
    EXPECT_TRUE(spans(mesh, {3.5, 0, 0}, {7.5, 7, 4}));
}

TEST_F(MeshFormats, A3dsObjectWithoutANodeStaysWhereItIsStored) {
    const std::string objects =
        object_3ds("floor", cuboid(1, 1, 1)) + object_3ds("wall", cuboid(1, 2, 3, 10), {10, 0, 0});
    for (const std::string& nodes : {std::string(), node_3ds("floor", {})}) {
        const Mesh mesh = read("a.3ds", file_3ds(objects, nodes));
        EXPECT_THAT(part_names(mesh), ElementsAre("floor", "wall"));
        EXPECT_TRUE(spans(mesh, {0, 0, 0}, {11, 2, 3}));
    }
}

TEST_F(MeshFormats, Two3dsObjectsWithOneNameArePlacedOnceEach) {
    const std::string objects = object_3ds("box", cuboid(1, 1, 1)) + object_3ds("box", cuboid(1, 2, 3, 10), {10, 0, 0});
    const Mesh mesh = read("a.3ds", file_3ds(objects, node_3ds("box", {}) + node_3ds("box", {20, 0, 0})));
    EXPECT_THAT(part_names(mesh), ElementsAre("box", "box"));
    EXPECT_TRUE(spans(mesh, {0, 0, 0}, {21, 2, 3}));
}

TEST_F(MeshFormats, The3dsMasterScaleIsIgnoredAndALightNeedsNoNode) {
    const std::string lamp = chunk(0x4000, std::string("lamp") + '\0' + chunk(0x4600, bytes_of(1.0F, 2.0F, 5.0F)));
    const Mesh mesh = read(
        "A.3DS",
        file_3ds(chunk(0x0100, bytes_of(39.37F)) + lamp + object_3ds("BOX", cuboid(1, 2, 3)), node_3ds("BOX", {})));
    EXPECT_TRUE(spans(mesh, {0, 0, 0}, {1, 2, 3}));
    ASSERT_EQ(mesh.lights.size(), 1U);
    EXPECT_EQ(mesh.lights[0].position, Vec3(1, 2, 5));
}

TEST_F(MeshFormats, AGltfBufferMayBeAFileOfItsOwn) {
    const Gltf gltf{cuboid(1, 2, 3),
                    R"({"children": [1], "translation": [0, 10, 0]}, {"mesh": 0, "scale": [2, 1, 1]})"};
    EXPECT_THAT(refusal("a.gltf", gltf.text("My%20box.bin")), mentions("a.gltf", "My%20box.bin", "missing"));
    put("my box.bin", gltf.buffer().substr(0, 100));
    EXPECT_THAT(refusal("a.gltf", gltf.text("My%20box.bin")), mentions("a.gltf", "truncated"));
    put("my box.bin", gltf.buffer());
    EXPECT_TRUE(spans(read("a.gltf", gltf.text("My%20box.bin")), {0, -3, 10}, {2, 0, 12}));
}

TEST_F(MeshFormats, ABinaryStlMayBeginWithSolidAndEndWithPadding) {
    const std::string stl = binary_stl(cuboid(1, 2, 3), "solid part");
    EXPECT_TRUE(spans(read("a.stl", stl), {0, 0, 0}, {1, 2, 3}));
    EXPECT_TRUE(spans(read("a.stl", stl + "\r\n"), {0, 0, 0}, {1, 2, 3}));
    EXPECT_THAT(refusal("a.stl", stl.substr(0, 400)), mentions("says 12 triangles", "holds 6"));
}

TEST_F(MeshFormats, TextMayHaveAnyEncodingAndLineEnds) {
    const auto utf16 = [](const std::string& ascii) {
        std::string bytes = "\xFF\xFE";
        for (const char letter : ascii)
            bytes += {letter, '\0'};
        return bytes;
    };
    for (const auto& [name, text] : in_every_format(cuboid(1.5, 2, 3))) {
        if (text.find('\0') != std::string::npos) continue;
        for (const std::string& variant :
             {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), utf16(text),
              text.substr(0, text.find_last_not_of('\n') + 1)}) {
            EXPECT_TRUE(spans(read(name, variant), {0, 0, 0}, {1.5, 2, 3})) << name;
            EXPECT_EQ(read(name, variant).parts.at(0).triangles, read(name, text).parts.at(0).triangles) << name;
            EXPECT_THAT(warnings, testing::IsEmpty()) << name;
        }
    }
}

TEST_F(MeshFormats, ADecimalCommaIsAPoint) {
    const Solid box = cuboid(1.5, 2, 3);
    for (const auto& [name, text] : std::vector<Sample>{
             {"a.obj", obj(box)}, {"a.stl", text_stl(box)}, {"a.ply", text_ply(box)}, {"a.dae", Collada{box}.text()}}) {
        EXPECT_TRUE(spans(read(name, replaced(text, "1.5", "1,5")), {0, 0, 0}, {1.5, 2, 3})) << name;
    }
    EXPECT_TRUE(spans(read("a.dae", Collada{box, "Z_UP", "0,5"}.text()), {0, 0, 0}, {0.75, 1, 1.5}));
}

TEST_F(MeshFormats, ObjStatementsMayTakeAnyOfTheirForms) {
    const Mesh mesh =
        read("a.obj",
             "# a folder\\\nv 0 0 0 1 0 0\n  v .5 0 0 # indented\nv\t+0 2e0 \\\n 0\nvt 0.25 0.75\nvn 0 0 1\n"
             "f -3/1/1 -2//1 -1/1\nf 1 2 4\nl 1 5\nv 0 0 3\nv 9 9 9\n");
    EXPECT_EQ(mesh.triangle_count(), 2U);
    EXPECT_TRUE(spans(mesh, {0, 0, 0}, {0.5, 2, 3}));
    EXPECT_THAT(mesh.parts[0].vertices[0].uv, ElementsAre(0.25, 0.75));
    EXPECT_THAT(mesh.parts[0].vertices[0].normal, ElementsAre(0, 0, 1));
}

TEST_F(MeshFormats, AConcaveFaceKeepsItsNotchAndItsHole) {
    const auto area = [&](const std::string& points, const std::string& face) {
        return area_of(read("a.obj", points + face));
    };
    const std::string square = "v 0 5 0\nv 3 5 0\nv 3 5 3\nv 0 5 3\nv 1 5 1\nv 2 5 1\n";
    const std::string doorway = square + "v 2 5 3\nv 1 5 3\n";
    EXPECT_DOUBLE_EQ(area(doorway, "f 1 2 3 7 6 5 8 4\n"), 9 - 2);
    EXPECT_DOUBLE_EQ(area(doorway, "f 4 8 5 6 7 3 2 1\n"), 9 - 2);
    EXPECT_DOUBLE_EQ(area(square + "v 2 5 2\nv 1 5 2\n", "f 1 2 3 4 1 5 8 7 6 5\n"), 9 - 1);
}

/// A wall of 10 x 3 with a row of windows. Each ring starts at any corner, and a hole runs either way round.
TEST_F(MeshFormats, AColladaPolygonKeepsItsHoles) {
    check_property(25, [&] {
        std::string points;
        int count = 0;
        const auto ring = [&](double x, double z, double width, double height, bool is_reversed) {
            points += fmt::format("{0} 0 {1} {2} 0 {1} {2} 0 {3} {0} 0 {3} ", x, z, x + width, z + height);
            std::string indices;
            for (int i = 0, first = any_int(0, 4); i < 4; ++i) {
                indices += fmt::format("{} 0 ", count + (first + (is_reversed ? 4 - i : i)) % 4);
            }
            count += 4;
            return indices;
        };
        std::string rings = "<p>" + ring(0, 0, 10, 3, false) + "</p>";
        const int holes = any_int(1, 5);
        for (int hole = 0; hole < holes; ++hole) {
            rings +=
                "\n<h>" + ring(2 * hole + any_real(0.2, 0.8), any_real(0.2, 1.8), 1, 1, any_int(0, 2) == 0) + "</h>";
        }
        const Mesh mesh =
            read("a.dae", fmt::format(R"(<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="{0}">{1}</float_array><technique_common><accessor source="#a" count="{2}" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common>
</source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices><polygons count="1">
<input semantic="VERTEX" source="#v" offset="0"/><input semantic="NORMAL" source="#p" offset="1"/><ph>{3}</ph></polygons>
</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                                      3 * count, points, count, rings));
        RC_ASSERT(std::abs(area_of(mesh) - (30 - holes)) < 1e-4);
    });
}

}  // namespace
}  // namespace simrob::host::test::samples
