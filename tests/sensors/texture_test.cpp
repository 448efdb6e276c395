// Reflective sensors over pictures.
#include "core/model/image.hpp"
#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

class Texture : public testing::Test {
protected:
    /// A square of 2 m about its origin. From above, its quarters are black and white at the top, and red and grey
    /// below.
    std::string picture(const std::string& colour = "1 1 1", const std::string& options = "") const {
        constexpr int side = 16;
        constexpr std::array<std::array<std::uint8_t, 4>, 4> quarters{
            {{0, 0, 0, 255}, {255, 255, 255, 255}, {255, 0, 0, 255}, {51, 51, 51, 255}}};
        Image image{side, side};
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const auto& quarter = quarters.at(2 * (pixel / side / 8) + pixel % side / 8);
            image.pixels.insert(image.pixels.end(), quarter.begin(), quarter.end());
        }
        scratch.write("track.png", encode_png(image));
        scratch.write("track.mtl", "newmtl print\nKd " + colour + "\nmap_Kd " + options + " track.png\n");
        return "mesh: " + scratch.write("track.obj",
                                        "mtllib track.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                                        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl print\nf 1/1 2/2 3/3 4/4\n");
    }

    /// By a narrow sensor that white just saturates.
    static double reflectance_at(double x, double y, const std::string& objects, double floor = 0) {
        return sense(fmt::format("type: reflective, cone: 0, pitch: 90deg, at: [{}, {}, {}]", x, y, floor + 0.01),
                     objects);
    }

    Scratch scratch;
};

TEST_F(Texture, IsSeenWhereTheWindowDrawsIt) {
    for (const char* keys : {"", ", path: {points: [[5, 0], [6, 0]], speed: 1}"}) {
        const std::string object = fmt::format("{{{}, at: [5, 0]{}}}", picture(), keys);
        EXPECT_NEAR(reflectance_at(4.5, 0.5, object), 0, 1e-9);
        EXPECT_NEAR(reflectance_at(5.5, 0.5, object), 1, 1e-9);
        EXPECT_NEAR(reflectance_at(4.5, -0.5, object), 1.0 / 3, 1e-9);
        EXPECT_NEAR(reflectance_at(5.5, -0.5, object), 0.2, 1e-9);
        EXPECT_NEAR(reflectance_at(5, 0.5, object), 0.5, 1e-9) << "on the border";
    }
}

TEST_F(Texture, IsScaledAsItsMaterialSays) {
    const std::string object = "{" + picture("1 1 1", "-s 2 2 1") + "}";
    EXPECT_NEAR(reflectance_at(-0.25, 0.75, object), 1, 1e-9);
    EXPECT_NEAR(reflectance_at(0.25, 0.75, object), 0, 1e-9);
}

TEST_F(Texture, IsShiftedAsItsMaterialSays) {
    EXPECT_NEAR(reflectance_at(-0.5, -0.5, "{" + picture("1 1 1", "-bm 2 -o 0.5") + "}"), 0.2, 1e-9);
}

TEST_F(Texture, IsSeenOnALooseSheet) {
    Track track("noise: false\nrobots: [{model: puck, at: [-0.5, 0.5]}]\nworld: {objects: [{" + picture() +
                ", mass: 1}]}");
    EXPECT_EQ(track.run(1).value("floor_middle"), 0);
}

TEST_F(Texture, IsTintedByItsMaterialAndGivesWayToAStatedReflectance) {
    const std::string mesh = picture("0.5 0 1");
    EXPECT_NEAR(reflectance_at(-0.5, -0.5, "{" + mesh + "}"), 0.5 / 3, 1e-6);
    EXPECT_NEAR(reflectance_at(-0.5, -0.5, "{" + mesh + ", reflectance: 0.9}"), 0.9, 1e-9);
    EXPECT_NEAR(reflectance_at(-0.5, -0.5, "{" + mesh + ", surfaces: {print: {reflectance: 0.8}}}"), 0.8, 1e-9);
}

TEST_F(Texture, CoversAFlushSurfaceThatIsListedBeforeIt) {
    const std::string table = "{box: [3, 3, 0.007], at: [5, 0, 0.0035], reflectance: 0.6}";
    const std::string print = "{" + picture() + ", at: [5, 0, 0.007]}";
    EXPECT_NEAR(reflectance_at(5.5, -0.5, table + ", " + print, 0.007), 0.2, 1e-6);
    EXPECT_NEAR(reflectance_at(5.5, -0.5, print + ", " + table, 0.007), 0.6, 1e-6);
}

}  // namespace
}  // namespace simrob::host::test
