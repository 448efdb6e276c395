#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "apps/viewer/graphics/shadow_volume.hpp"
#include "apps/viewer/overlays.hpp"
#include "apps/viewer/report_marks.hpp"
#include "core/rendering/appearance.hpp"
#include "core/rendering/lighting.hpp"

namespace simrob::host::viewer {
namespace {

TEST(Appearance, ShapesAreClosedAndFaceOutwards) {
    for (const auto& [shape, volume] :
         {std::pair{Shape::box({1, 2, 3}), 6.0}, {Shape::cylinder(2, 3), 12 * pi}, {Shape::sphere(3), 36 * pi}}) {
        const Geom geom{.shape = shape};
        const MeshPart& part = mesh_of(geom).parts.front();
        const auto corner = [&](std::uint32_t i) -> Vec3 {
            return Eigen::Vector3f(part.vertices[i].position.data()).cast<double>().cwiseProduct(scale_of(geom));
        };
        double enclosed = 0;
        for (const auto& [a, b, c] : part.triangles) {
            enclosed += corner(a).dot(corner(b).cross(corner(c))) / 6;
        }
        EXPECT_NEAR(enclosed, volume, 0.02 * volume);
    }
}

TEST(Appearance, AColourReplacesThePaintOrElseEverything) {
    constexpr Colour red{1, 0, 0};
    constexpr Colour blue{0, 0, 1};
    const auto mesh = std::make_shared<Mesh>(Mesh{.materials = {{"glass", blue}, {"paint", blue}}});
    EXPECT_EQ(materials_of({.mesh = mesh}, red)[1].diffuse, blue);
    EXPECT_EQ(materials_of({.mesh = mesh, .colour = red}, {})[0].diffuse, blue);
    EXPECT_EQ(materials_of({.mesh = mesh, .colour = red}, {})[1].diffuse, red);
    mesh->materials[1].name = "body";
    EXPECT_EQ(materials_of({.mesh = mesh, .colour = red}, {})[0].diffuse, red);
}

World lit_by(const std::vector<Light>& lights, const Pose& pose = {}) {
    const Mesh mesh{.lights = lights, .bounds = Bounds(Vec3(-5, -5, 0), Vec3(5, 5, 3))};
    return {.objects = {{.geom = {.pose = pose, .mesh = std::make_shared<Mesh>(mesh)}}}};
}

TEST(Lighting, ALightNamedSunShinesAtTheOriginOfItsMesh) {
    const Lighting lighting(lit_by({{.name = "Sun", .position = {30, 0, 40}}}, {{7, 0, 0}, rotation_from(pi / 2)}));
    EXPECT_TRUE(lighting.sun_direction.isApprox(Vec3(0, -0.6, -0.8)));
    EXPECT_TRUE(lighting.lamps.empty());
}

TEST(Lighting, KeepsTheNearestLampsAndFadesOutTheLast) {
    const Lighting lighting(lit_by({{.position = {8, 0, 2}}, {.position = {1, 0, 2}}, {.position = {7, 0, 2}}}));
    const std::vector<Lamp> lamps = lighting.lamps_near({0, 0, 2}, 2);
    ASSERT_EQ(lamps.size(), 2U);
    EXPECT_EQ(lamps[0].position.x(), 1);
    EXPECT_EQ(lamps[0].strength, 1);
    EXPECT_NEAR(lamps[1].strength, 0.5, 1e-12);
}

TEST(Lighting, ShadowsMoveInWholeTexels) {
    const Vec3 sun(0, -0.6, -0.8);
    const ShadowVolume here = shadow_volume({.distance = 4}, sun, 4, 1024);
    const ShadowVolume there = shadow_volume({.target = {0.1, 0, 0}, .distance = 4}, sun, 4, 1024);
    EXPECT_TRUE(here.pose.rotation.col(0).isApprox(sun));
    EXPECT_NEAR((there.pose.position - here.pose.position).norm(), 6.0 / 64, 1e-9);  // 0.1 m is 6.4 texels
}

/// A robot at (10, 0, 0) that faces +y, with one sensor 1 m up.
class OverlayTest : public testing::Test {
protected:
    /// Around what is drawn. Lines and dots stray by a few centimetres, as they are lifted towards the eye.
    Bounds drawn(const std::vector<double>& ranges) {
        robot.readings = {{ranges}};
        Sketch sketch(view, 720);
        sketch_beams(sketch, model, robot);
        sketch_report(sketch, robot.report, {robot.links[0]});
        Bounds bounds;
        for (const InkedPoint& corner : sketch.corners()) {
            EXPECT_TRUE(corner.position.allFinite());
            bounds.extend(corner.position);
        }
        return bounds;
    }

    View view{.target = {10, 1, 1}, .elevation = 1, .distance = 2};
    RobotModel model{.sensors = {{.kind = "sonar", .pose = {{0, 0, 1}}, .max_range = 5, .field_of_view = 60 * degree}},
                     .extent = Bounds(Vec3::Zero(), Vec3::Ones())};
    RobotSnapshot robot{.links = {{{10, 0, 0}, rotation_from(pi / 2)}}};
};

TEST_F(OverlayTest, ASonarIsAConeCutAtItsReading) {
    const Bounds cone = drawn({2});
    EXPECT_NEAR(cone.max().y(), 2, 0.04);
    EXPECT_NEAR(cone.sizes().x(), 2, 0.04);  // twice 2 m sin 30 degrees
}

TEST_F(OverlayTest, ReadingsThatAreNotDistancesStayAtTheSensor) {
    for (const char* kind : {"sonar", "infrared"}) {
        model.sensors[0].kind = kind;
        EXPECT_LT(drawn({infinity}).max().y(), 1);
        EXPECT_NEAR(drawn({-infinity}).max().y(), 0, 0.04);
        EXPECT_TRUE(drawn({std::nan("")}).isEmpty());
    }
}

TEST_F(OverlayTest, ALaserStartsAtItsFirstBearingAndSkipsInvalidBeams) {
    model.sensors[0] = {.kind = "laser", .max_range = 30, .first_beam = -pi / 2, .beam_step = degree};
    std::vector<double> ranges(181, std::nan(""));
    ranges[0] = 3;
    const Bounds beam = drawn(ranges);
    EXPECT_NEAR(beam.max().x(), 13, 0.07);
    EXPECT_LT(beam.sizes().y(), 0.07);
}

TEST_F(OverlayTest, ALaserScanCoversLittleOfTheAreaThatItSweeps) {
    model.sensors[0] = {.kind = "laser", .max_range = 30, .first_beam = -pi / 2, .beam_step = degree};
    robot.readings = {{std::vector<double>(181, 3)}};
    Sketch sketch(view, 720);
    sketch_beams(sketch, model, robot);
    const std::vector<InkedPoint>& corners = sketch.corners();
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const Vec3& first = corners[i].position;
        area += (corners[i + 1].position - first).cross(corners[i + 2].position - first).norm() / 2;
    }
    EXPECT_GT(area, 0);
    EXPECT_LT(area, 0.05 * pi * 3 * 3 / 2);
}

TEST_F(OverlayTest, AHitStaysWhereItWasMeasured) {
    model.sensors[0].kind = "infrared";
    robot.sampled_from = {{{10, -1, 1}, rotation_from(pi / 2)}};
    const Bounds ray = drawn({3});
    EXPECT_NEAR(ray.min().y(), 0, 0.04);
    EXPECT_NEAR(ray.max().y(), 2, 0.04);
}

TEST_F(OverlayTest, DrawingsAreInTheRobotsFrameAndOtherSensorsDrawNothing) {
    model.sensors[0] = {.kind = "encoder"};
    robot.report.drawings = {{"goal", false, {{2, 1, 0}, {infinity, 0, 0}}}};
    EXPECT_LT((drawn({40}).center() - Vec3(9, 2, 0)).norm(), 0.07);
}

}  // namespace
}  // namespace simrob::host::viewer
