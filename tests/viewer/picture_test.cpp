// Takes real pictures and looks at their pixels. These need a display; xvfb-run gives one.
#include <gtest/gtest.h>

#include <clocale>
#include <cstdlib>

#include "apps/viewer/presenter.hpp"
#include "core/model/image.hpp"
#include "fake_source.hpp"

namespace simrob::host::viewer {
namespace {

/// A 2 m square about its origin that faces +z, with an image's top towards +x and its left towards +y.
std::shared_ptr<Mesh> square_of(const Material& material) {
    const MeshPart part{.vertices = {{{-1, 1, 0}, {0, 0, 1}, {0, 0}},
                                     {{-1, -1, 0}, {0, 0, 1}, {1, 0}},
                                     {{1, -1, 0}, {0, 0, 1}, {1, 1}},
                                     {{1, 1, 0}, {0, 0, 1}, {0, 1}}},
                        .triangles = {{0, 1, 2}, {0, 2, 3}}};
    return std::make_shared<Mesh>(Mesh{{part}, {material}, {}, Bounds(Vec3(-1, -1, 0), Vec3(1, 1, 0))});
}

class PictureTest : public testing::Test {
protected:
    enum Channel { red, green, blue };

    void SetUp() override {
        if (!display_available()) GTEST_SKIP() << "no display";
        source.last_tick = 2;
        source.scene.ground = Ground{.colour = Colour{0.5F, 0.5F, 0.5F}};
    }

    void take_picture() {
        picture = decode_image(screenshot(source, files, true)).value_or(Image{});
        ASSERT_EQ(picture.width, 1280);
        ASSERT_EQ(picture.height, 720);
    }

    /// Of the pixel that shows a point of the world; each channel is from 0 to 255.
    Vec3 colour_at(const Vec3& point) {
        Presenter presenter(source);
        presenter.shows_timeline = false;  // as in a screenshot
        const View& view = presenter.view();
        const Area scene = presenter.layout(standard_size, 1).scene;
        const Vec3 seen = Pose{view.eye(), view.rotation()}.to_local(point);
        const double pixels_a_metre = scene.height / (2 * seen.x() * std::tan(View::field_of_view / 2));
        const auto column = static_cast<std::size_t>(scene.left + scene.width / 2.0 - seen.y() * pixels_a_metre);
        const auto row = static_cast<std::size_t>(scene.top + scene.height / 2.0 - seen.z() * pixels_a_metre);
        const auto channel = [&](int i) -> double { return picture.pixels.at(4 * (row * 1280 + column) + i); };
        return {channel(red), channel(green), channel(blue)};
    }

    /// How far one channel stands above both others.
    double lead(Channel channel, const Vec3& point) {
        const Vec3 colour = colour_at(point);
        return colour[channel] - std::max(colour[(channel + 1) % 3], colour[(channel + 2) % 3]);
    }

    FakeSource source;
    FakeFiles files;
    Image picture;
};

TEST_F(PictureTest, ARedBoxOnTheRobotIsRedWhereTheRunEnds) {
    source.speed = 50;
    source.model.links[0].looks = {
        {.pose = {{0, -1, 0.2}}, .shape = Shape::box({0.4, 0.4, 0.4}), .colour = {{1, 0, 0}}}};
    take_picture();
    EXPECT_EQ(source.ticks, 2);
    EXPECT_GT(lead(red, {10, -1, 0.4}), 150);
    EXPECT_LT(lead(red, {10.5, 0.5, 0}), 10);
}

TEST_F(PictureTest, ATextureIsTheRightWayUpAndWinsOverTheFloor) {
    constexpr int side = 16;
    Image image{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side)};
    for (int i = 0; i < side * side; ++i) {
        const Channel top = i % side < side / 2 ? red : green;
        image.pixels[4 * i + (i / side < side / 2 ? top : blue)] = 255;
    }
    files.contents["flag.png"] = encode_png(image);
    source.add({.mesh = square_of({.diffuse = {1, 1, 1}, .texture = "flag.png"}), .mesh_scale = {2, 1, 1}});
    take_picture();
    EXPECT_GT(lead(red, {1.5, 0.5, 0}), 150);
    EXPECT_GT(lead(green, {1.5, -0.5, 0}), 150);
    EXPECT_GT(lead(blue, {-1, 0, 0}), 150);
}

TEST_F(PictureTest, AnUnusableTextureIsAWarningAndAPlainColour) {
    files.contents["broken.png"] = "not an image";
    source.add({.mesh = square_of({.diffuse = {0, 1, 0}, .texture = "broken.png"})});
    source.add({.pose = {{3, 0, 0}}, .mesh = square_of({.texture = "gone.png"})});
    testing::internal::CaptureStderr();
    take_picture();
    const std::string warnings = testing::internal::GetCapturedStderr();
    EXPECT_NE(warnings.find("broken.png"), std::string::npos);
    EXPECT_NE(warnings.find("gone.png"), std::string::npos);
    EXPECT_GT(lead(green, {0, 0, 0}), 150);
}

TEST_F(PictureTest, AShadowFallsAwayFromTheSun) {
    const auto roof = square_of({});
    roof->lights = {{.kind = Light::Kind::directional, .direction = Vec3(0, 1, -1).normalized()}};
    source.add({.pose = {{0.5, -1.5, 2}}, .mesh = roof, .mesh_scale = Vec3::Constant(0.3)});
    take_picture();
    EXPECT_LT(colour_at({0.5, 0.5, 0}).sum(), 0.75 * colour_at({0.5, -1.5, 0}).sum());
}

TEST_F(PictureTest, ALampColoursWhatIsNearAndAHundredDoNotDazzle) {
    const auto floor = square_of({});
    floor->lights = {{.position = {0, 0, 0.5}, .colour = {0, 1, 0}}};
    source.add({.mesh = floor});
    take_picture();
    EXPECT_GT(lead(green, {0, 0, 0}), 15);
    EXPECT_LT(lead(green, {3.5, -2.5, 0}), 5);

    floor->lights.clear();
    for (int i = 0; i < 100; ++i) {
        floor->lights.push_back({.position = {0.1 * i, 0, 1}});
    }
    take_picture();
    EXPECT_LT(colour_at({0, 0, 0}).maxCoeff(), 235);
}

TEST_F(PictureTest, InvertedAndMissingNormalsAreLitLikeGoodOnes) {
    const std::array<Vec3, 3> places{{{0.5, 1, 0.1}, {0.5, 0, 0.1}, {0.5, -1, 0.1}}};
    const auto without_normals = square_of({});
    for (Vertex& vertex : without_normals->parts[0].vertices) {
        vertex.normal = {0, 0, 0};
    }
    source.add({.pose = {places[0]}, .mesh = square_of({}), .mesh_scale = {0.3, 0.3, 1}});
    source.add({.pose = {places[1], rotation_from(0, pi)}, .mesh = square_of({}), .mesh_scale = {0.3, 0.3, 1}});
    source.add({.pose = {places[2]}, .mesh = without_normals, .mesh_scale = {0.3, 0.3, 1}});
    take_picture();
    EXPECT_LT((colour_at(places[1]) - colour_at(places[0])).norm(), 5);
    EXPECT_LT((colour_at(places[2]) - colour_at(places[0])).norm(), 5);
}

TEST_F(PictureTest, GlassShowsWhatIsBehindIt) {
    source.add({.mesh = square_of({.diffuse = {1, 0, 0}})});
    source.add({.pose = {{0, 0, 0.1}}, .mesh = square_of({.diffuse = {0, 0, 1}, .opacity = 0.4F})});
    take_picture();
    EXPECT_GT(colour_at({0, 0, 0})[red], 100);
    EXPECT_GT(colour_at({0, 0, 0})[blue], 70);
}

TEST_F(PictureTest, ASonarsBeamAppearsAndCastsNoShadow) {
    const Vec3 in_beam(0.8, 0, 1);
    const Vec3 in_line_with_sun(0.5, -0.7, 0);
    take_picture();
    const Vec3 bare_floor = colour_at(in_line_with_sun);
    EXPECT_LT(colour_at(in_beam)[blue] - colour_at(in_beam)[red], 10);

    source.model.sensors = {{.kind = "sonar", .pose = {{0, 0, 1}}, .max_range = 5, .field_of_view = 20 * degree}};
    source.readings = {{{2}}};
    take_picture();
    EXPECT_GT(colour_at(in_beam)[blue] - colour_at(in_beam)[red], 40);
    EXPECT_EQ(colour_at(in_line_with_sun), bare_floor);
}

TEST_F(PictureTest, AnEmptyWorldAndOddTextLeaveTheProcessAsItWas) {
    source.scene = {};
    source.name = source.model.name = "%s%n##\xff";
    source.report = {"%s%n###", {{"%n", infinity}}};
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    testing::internal::CaptureStdout();
    take_picture();
    source.starts.clear();
    take_picture();
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
    EXPECT_EQ(std::setlocale(LC_ALL, nullptr), locale);
}

TEST_F(PictureTest, AnInterruptionEndsThePhotographAndTheLiveWindow) {
    source.last_tick = 1000;
    source.interrupted_at = 3;
    take_picture();
    EXPECT_EQ(source.ticks, 3);

    source.interrupted_at = 5;
    watch(source, files, {}, {});
    EXPECT_GE(source.ticks, 5);
}

TEST(NoDisplay, IsNoticedAndIsASystemError) {
    const char* variable = std::getenv("DISPLAY");
    const std::string display = variable == nullptr ? "" : variable;
    FakeSource source;
    FakeFiles files;
    setenv("DISPLAY", "not a display", 1);
    EXPECT_FALSE(display_available());
    unsetenv("DISPLAY");
    EXPECT_FALSE(display_available());
    EXPECT_THROW(screenshot(source, files, true), SystemError);
    EXPECT_THROW(watch(source, files, {}, {}), SystemError);
    if (!display.empty()) setenv("DISPLAY", display.c_str(), 1);
}

}  // namespace
}  // namespace simrob::host::viewer
