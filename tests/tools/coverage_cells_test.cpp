// The search for cells and the outlines around them, on shapes of known area.
#include "support/property.hpp"
#include "tools/coverage/cell_search.hpp"
#include "tools/coverage/drawing/outlines.hpp"

namespace simrob::host::coverage {
namespace {

const FloorGrid unit_grid = FloorGrid::around({Vec2(-1, -1), Vec2(1, 1)}, 0, 0.02);
const CellSet all_of_unit_grid = ~CellSet(unit_grid.size());

/// Positive if it runs anticlockwise.
double enclosed_area(const Outline& outline) {
    double twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& next = outline[(i + 1) % outline.size()];
        twice += outline[i].x() * next.y() - outline[i].y() * next.x();
    }
    return twice / 2;
}

TEST(CoverageCells, TheQuickSearchFollowsAThinShadowIntoAPatch) {
    test::check_property(30, [] {
        const Vec2 centre(test::any_real(-0.5, 0.5), test::any_real(-0.5, 0.5));
        const double radius = test::any_real(0.4, 0.9);
        const Eigen::Rotation2Dd turn(test::any_real(-pi, pi));
        std::size_t tries = 0;
        const CellTest is_lit = [&](std::size_t cell) {
            ++tries;
            const Vec2 place = turn * (unit_grid.centre(cell) - centre);
            return place.norm() < radius && (place.x() < 0 || std::abs(place.y()) > 0.6 * unit_grid.side);
        };
        const CellSet found = patches_where(unit_grid, all_of_unit_grid, is_lit);
        RC_ASSERT(unit_grid.size() - tries > found.count() / 2);
        const CellSet wrong = found ^ cells_where(all_of_unit_grid, is_lit);
        RC_ASSERT(wrong.count() == 0U);
    });
}

TEST(CoverageCells, ARingHasAnOutlineAndAHole) {
    const CellSet ring = cells_where(
        all_of_unit_grid, [](std::size_t cell) { return std::abs(unit_grid.centre(cell).norm() - 0.7) < 0.2; });
    const std::vector<Outline> outlines = outlines_of(ring, unit_grid);
    ASSERT_EQ(outlines.size(), 2);
    EXPECT_NEAR(enclosed_area(outlines[0]), pi * 0.9 * 0.9, 0.06);
    EXPECT_NEAR(enclosed_area(outlines[1]), -pi * 0.5 * 0.5, 0.03);
}

TEST(CoverageCells, ACylinderIsADiscFromAboveAndARectangleFromTheSide) {
    const PlacedShape cylinder{Shape::cylinder(0.5, 3), {Vec3(1, 2, 3)}};
    EXPECT_NEAR(enclosed_area(silhouette_of(cylinder, Vec3::UnitX(), Vec3::UnitY())), pi * 0.5 * 0.5, 0.005);
    EXPECT_NEAR(enclosed_area(silhouette_of(cylinder, Vec3::UnitY(), Vec3::UnitZ())), 3, 1e-9);
}

}  // namespace
}  // namespace simrob::host::coverage
