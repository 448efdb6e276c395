#include "io/meshes/mesh_file.hpp"

#include <algorithm>

#include "io/mesh_fixture.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

const std::filesystem::path bundled_meshes = Bundle::under(SIMROB_BUILD_DIR).worlds / "meshes";

TEST(MeshFile, A3dsWorldStandsUprightWithItsTexturesAndLights) {
    DiskFiles files;
    const auto importer = make_mesh_importer(SIMROB_BUILD_DIR);
    std::vector<std::string> warnings;
    const Mesh office = load_mesh(files, *importer, bundled_meshes / "office.3ds", {}, {}, warnings);
    EXPECT_NEAR(office.bounds.sizes().x(), 20, 0.3);
    EXPECT_NEAR(office.bounds.max().y(), 14, 0.15);
    EXPECT_NEAR(office.bounds.max().z(), 2.4, 0.01);
    EXPECT_TRUE(std::ranges::any_of(office.materials, [&](const Material& m) { return files.exists(m.texture); }));

    const Mesh street = load_mesh(files, *importer, bundled_meshes / "street.3ds", {}, {}, warnings);
    ASSERT_EQ(street.lights.size(), 1U);
    EXPECT_TRUE(street.lights[0].position.isApprox(Vec3(-350, 620, 1000)));
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(MeshFile, UpAndSizePlaceAMesh) {
    const Scratch scratch;
    const std::string path = scratch.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 3 -2\nf 1 2 3\n");
    const auto extent = [&](const std::string& keys) {
        return load("robots: []\nworld: {objects: [{mesh: " + path + keys + "}]}")
            .world.objects[0]
            .geom.envelope()
            .bounds();
    };
    EXPECT_TRUE(extent(", up: y").max().isApprox(Vec3(1, 2, 3)));
    EXPECT_TRUE(extent(", up: y, scale: 0.5").max().isApprox(Vec3(0.5, 1, 1.5)));
    EXPECT_TRUE(extent(", size: [4, 5, 6]").sizes().isApprox(Vec3(4, 5, 6)));
}

TEST(MeshFile, ACubeOfAHundredCentimetresIsAMetreForDrawingContactAndRays) {
    const Scratch scratch;
    const std::string path =
        scratch.write("cube.dae", samples::Collada{samples::cuboid(100, 100, 100), "Z_UP", "0.01"}.text());
    // The robot looks at the face that is farthest from the cube's origin, at x = -3 + 1.
    const std::string yaml =
        "robots: [{sensors: [{name: ray, type: infrared, at: [0, 0, 0.5], range: [0, 9]}], yaw: 180deg}]\n"
        "world: {objects: [{mesh: " +
        path + ", at: [-3, -0.5, 0]}]}";
    const Geom geom = load(yaml).world.objects[0].geom;
    EXPECT_TRUE(geom.mesh->bounds.sizes().cwiseProduct(geom.mesh_scale).isApprox(Vec3::Ones(), 1e-6));

    Track track(yaml);
    EXPECT_NEAR(track.value("ray"), 2, 1e-3);
    constexpr double nose = 0.18;
    EXPECT_NEAR(track.turn(0.5, 0).run(6).pose().position.x(), -2 + nose, 0.005);
    EXPECT_EQ(track.robot().contacts, 1);
}

TEST(MeshFile, AMissingTextureIsAWarningAndACutFileAnError) {
    const Scratch scratch;
    DiskFiles files;
    const auto importer = make_mesh_importer(SIMROB_BUILD_DIR);
    std::vector<std::string> warnings;
    const std::string whole = files.read(bundled_meshes / "office.3ds", {});
    EXPECT_GT(load_mesh(files, *importer, scratch.write("alone.3ds", whole), {}, {}, warnings).triangle_count(), 1000U);
    EXPECT_THAT(warnings, testing::Contains(mentions("alone.3ds", "texture", "missing")));

    for (const std::size_t length : {std::size_t{0}, std::size_t{20}, whole.size() / 2}) {
        const std::string cut = scratch.write("cut.3ds", whole.substr(0, length));
        EXPECT_THAT(error_of([&] { load_mesh(files, *importer, cut, {}, {}, warnings); }),
                    mentions("cut.3ds", "Export it again"));
    }
}

}  // namespace
}  // namespace simrob::host::test
