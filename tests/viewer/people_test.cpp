// How people are drawn. editing_test.cpp has how they are guided.
#include "apps/viewer/mind_marks.hpp"
#include "apps/viewer/people_marks.hpp"
#include "support/harness.hpp"

namespace simrob::host::viewer {
namespace {

Sketch sketch_of(const std::vector<PersonState>& people, double distance) {
    Sketch sketch({.elevation = 0.5, .distance = distance}, 720);
    sketch_people(sketch, {.people = std::vector(people.size(), Person{.radius = 0.18, .height = 1.7})}, {people});
    return sketch;
}

Bounds extent_of(const Sketch& sketch) {
    Bounds extent;
    for (const InkedPoint& corner : sketch.solid_corners()) {
        extent.extend(corner.position);
    }
    return extent;
}

TEST(PeopleMarks, AFigureIsAsTallAsItsPersonAndStridesAsTheyWalk) {
    const Bounds standing = extent_of(sketch_of({{}}, 6));
    EXPECT_NEAR(standing.min().z(), 0, 1e-6);
    EXPECT_NEAR(standing.max().z(), 1.7, 0.01);
    EXPECT_LT(standing.sizes().x(), 0.3);
    EXPECT_GT(extent_of(sketch_of({{.speed = 1.3, .distance = 0.35}}, 6)).sizes().x(), 0.7);
}

TEST(PeopleMarks, ASeatedFigureRestsOnItsSeatWithItsFeetOnTheFloor) {
    const Bounds seated = extent_of(sketch_of({{.is_seated = true}}, 6));
    EXPECT_NEAR(seated.min().z(), 0, 0.03);
    EXPECT_NEAR(seated.max().z(), 0.45 + 0.52 * 1.7, 0.03) << "sitting height is about 52% of stature";
    EXPECT_NEAR(seated.min().x(), -0.42 - 0.12, 0.03) << "the back is just behind the middle of the seat";
}

TEST(PeopleMarks, TheFarAndTheManyAreCoarseOrMarkersOfTwoTriangles) {
    const auto corners = [](std::size_t people, double distance) {
        return sketch_of(std::vector<PersonState>(people), distance).solid_corners().size();
    };
    EXPECT_LT(corners(1, 60), corners(1, 6) / 3);
    EXPECT_EQ(corners(1, 600), 6U);
    EXPECT_LT(corners(300, 6), 300 * corners(1, 6) / 2);
    EXPECT_NEAR(static_cast<double>(corners(3000, 6) - corners(300, 6)), 2700 * 6, 3000);
}

TEST(PeopleMarks, TheFallenLieAndTheGoneAreNotDrawn) {
    const Bounds fallen = extent_of(sketch_of({{.activity = Activity::fallen}}, 6));
    EXPECT_LT(fallen.max().z(), 0.4);
    EXPECT_NEAR(fallen.sizes().x(), 1.7, 0.08) << "the far side of the head is not drawn";
    EXPECT_TRUE(sketch_of({{.activity = Activity::gone}}, 6).solid_corners().empty());
}

TEST(PeopleMarks, AMindShowsWhatItSeesApartFromWhatItRemembers) {
    Sketch sketch({.elevation = 0.5, .distance = 20}, 720);
    const Awareness mind{.sight = 8,
                         .field_of_view = pi,
                         .memories = {{.position = {4, 0, 0}, .is_in_sight = true}, {.position = {0, 6, 0}}}};
    sketch_mind(sketch, mind, {.height = 1.7}, {});
    std::map<Colour, Bounds> extents;
    for (const InkedPoint& corner : sketch.corners()) {
        extents[corner.ink.colour].extend(corner.position);
    }
    EXPECT_LT(extents[seen_colour].exteriorDistance(Vec3(0, 0, 1.58)), 0.2) << "a line from the eye";
    EXPECT_LT((extents[remembered_colour].center() - Vec3(0, 6, 0)).norm(), 0.3);
    EXPECT_NEAR((extents[{1, 1, 1}].max().x()), 8, 0.3);
    EXPECT_GT((extents[{1, 1, 1}].min().x()), -0.3);
}

}  // namespace
}  // namespace simrob::host::viewer
