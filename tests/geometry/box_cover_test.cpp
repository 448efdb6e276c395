#include "core/geometry/box_cover.hpp"

#include "core/geometry/shape_queries.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

TEST(BoxCover, HoldsAllOfTheSolidsAndNothingFarFromThem) {
    check_property(40, [] {
        constexpr double finest = 0.15;
        std::vector<PlacedShape> solids;
        std::vector<Facet> facets;
        for (int count = any_int(1, 2); count > 0; --count) {
            solids.push_back(
                {Shape::box(any_point(0.7).array() + 0.71), {any_point(1), rotation_from(any_real(0, pi))}});
            append_box({solids.back()}, facets);
        }
        const std::vector<Bounds> boxes = cover_with_boxes(facets, finest);
        for (int i = 0; i < 200; ++i) {
            const Vec3 point = any_point(2);
            const auto is_within = [&](double margin) {
                return std::ranges::any_of(solids, [&](const PlacedShape& solid) {
                    return solid.shape.contains(solid.pose.to_local(point), margin);
                });
            };
            const bool is_covered = std::ranges::any_of(boxes, [&](const Bounds& box) { return box.contains(point); });
            RC_ASSERT(!is_covered || is_within(3 * finest));
            RC_ASSERT(is_covered || !is_within(-1e-6));
        }
    });
}

TEST(BoxCover, OfABoxIsThatBox) {
    std::vector<Facet> facets;
    append_box({{Shape::box({1, 2, 3}), {{5, 0, 0}}}}, facets);
    const std::vector<Bounds> boxes = cover_with_boxes(facets, 0.1);
    ASSERT_EQ(boxes.size(), 1U);
    EXPECT_TRUE(boxes[0].isApprox(Bounds(Vec3(4.5, -1, -1.5), Vec3(5.5, 1, 1.5))));
}

}  // namespace
}  // namespace simrob::host::test
