// How people are drawn. editing_test.cpp has how they are guided.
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
    EXPECT_NEAR(standing.min().z(), 0, 1e-9);
    EXPECT_NEAR(standing.max().z(), 1.7, 1e-9);
    EXPECT_LT(standing.sizes().x(), 0.3);
    EXPECT_GT(extent_of(sketch_of({{.speed = 1.3, .distance = 0.35}}, 6)).sizes().x(), 0.7);
}

TEST(PeopleMarks, TheFarAndTheManyAreMarkersOfTwoTriangles) {
    const std::size_t geom = sketch_of({{}}, 6).solid_corners().size();
    EXPECT_EQ(sketch_of({{}}, 600).solid_corners().size(), 6U);
    EXPECT_EQ(sketch_of(std::vector<PersonState>(3000), 6).solid_corners().size(), 400 * geom + std::size_t{2600} * 6);
}

}  // namespace
}  // namespace simrob::host::viewer
