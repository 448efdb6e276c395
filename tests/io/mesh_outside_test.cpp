// Other people's models, in the folder that SIMROB_OUTSIDE_DATA names.
#include <cstdlib>
#include <sstream>

#include "io/mesh_fixture.hpp"

namespace simrob::host::test::samples {
namespace {

class OutsideMeshes : public MeshTest {
protected:
    using Row = std::map<std::string, std::string>;

    void SetUp() override {
        const char* variable = std::getenv("SIMROB_OUTSIDE_DATA");
        if (variable == nullptr) GTEST_SKIP() << "SIMROB_OUTSIDE_DATA is not set";
        folder = variable;
    }

    std::vector<Row> expected_models() {
        std::istringstream lines(replaced(files.read(folder / "expected_models.csv", {}), "\r", ""));
        std::string header;
        std::getline(lines, header);
        std::vector<Row> rows;
        for (std::string line; std::getline(lines, line);) {
            std::istringstream keys(header);
            std::istringstream cells(line);
            Row& row = rows.emplace_back();
            for (std::string key; std::getline(keys, key, ',');)
                std::getline(cells, row[key], ',');
        }
        return rows;
    }

    /// The table's boxes are y up, except for OBJ, and have been divided by a 3DS file's master scale.
    static Bounds expected_bounds(const Row& row) {
        const std::string& file = row.at("file");
        const double master_scale = file.find("jsmodeler") != std::string::npos ? 39.3701 : 1;
        Bounds bounds;
        for (const std::string corner : {"placed_min_", "placed_max_"}) {
            const Vec3 point(std::stod(row.at(corner + 'x')), std::stod(row.at(corner + 'y')),
                             std::stod(row.at(corner + 'z')));
            bounds.extend(master_scale * (file.ends_with(".obj") ? point : Vec3(point.x(), -point.z(), point.y())));
        }
        return bounds;
    }

    std::filesystem::path folder;
};

TEST_F(OutsideMeshes, EveryModelHasItsStatedTrianglesAndBox) {
    const std::vector<Row> rows = expected_models();
    ASSERT_FALSE(rows.empty());
    for (const Row& row : rows) {
        SCOPED_TRACE(row.at("file"));
        const Mesh mesh = load_mesh(files, *importer, folder / row.at("file"), {}, {}, warnings);
        const Bounds expected = expected_bounds(row);
        EXPECT_EQ(mesh.triangle_count(), std::stoul(row.at("placed_triangles")));
        EXPECT_TRUE(spans(mesh, expected.min(), expected.max(), 1e-5 * expected.diagonal().norm()));
    }
}

TEST_F(OutsideMeshes, TexturesAreFoundInAnotherCaseAndInGazebosLayout) {
    for (const char* file : {"models_3ds/assimp_textured_cube/cube_with_diffuse_texture.3DS",
                             "models_other/willowgarage/meshes/willowgarage_visual.dae"}) {
        const Mesh mesh = load_mesh(files, *importer, folder / file, {}, {}, warnings);
        EXPECT_TRUE(std::ranges::any_of(mesh.materials, [&](const Material& m) { return files.exists(m.texture); }));
    }
    EXPECT_THAT(warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace simrob::host::test::samples
