#include "core/geometry/contact.hpp"

#include <algorithm>

#include "core/geometry/contact_finder.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

/// Unit cubes side by side, whose tops make a floor at z = 0. Their hidden side faces must not snag anything.
std::vector<Facet> tiled_floor() {
    std::vector<Facet> facets;
    for (int x = -2; x < 2; ++x) {
        for (int y = -2; y < 2; ++y) {
            append_box({{Shape::box({1, 1, 1}), {Vec3(x + 0.5, y + 0.5, -0.5)}}}, facets);
        }
    }
    return facets;
}

std::vector<Contact> contacts_with(const PlacedShape& solid, std::span<const Facet> facets, const Sweep& sweep = {}) {
    ContactFinder finder;
    finder.begin({solid});
    for (const Facet& facet : facets) {
        finder.add(facet, sweep);
    }
    std::vector<Contact> contacts;
    finder.finish(contacts);
    return contacts;
}

TEST(Contact, ASolidThatSlidesOnTilesIsOnlyPushedUp) {
    const std::vector<Facet> floor = tiled_floor();
    check_property(3000, [&] {
        const std::array shapes{Shape::box({0.5, 0.3, 0.2}), Shape::cylinder(0.2, 0.4), Shape::sphere(0.2)};
        PlacedShape solid{shapes.at(any_int(0, 3)), any_pose(0.5)};
        if (any_int(0, 2) == 0) solid.pose.rotation = rotation_from(any_real(-3, 3));
        const double depth = any_real(1e-5, 1e-4);
        solid.pose.position.z() -= solid.bounds().min().z() + depth;

        const Sweep sliding{any_point(0.05).cwiseProduct(Vec3(1, 1, 0))};
        const std::vector<Contact> contacts = contacts_with(solid, floor, sliding);
        RC_ASSERT(!contacts.empty() && contacts.size() <= 8U);
        for (const Contact& contact : contacts) {
            RC_ASSERT(contact.normal.z() > 0.9);
            RC_ASSERT(contact.depth < 1.2 * depth);
        }

        solid.pose.position.z() += depth + 1e-6;
        RC_ASSERT(contacts_with(solid, floor).empty());
    });
}

TEST(Contact, ASolidIsStoppedByACornerOnlyIfItWouldHitIt) {
    std::vector<Facet> post;
    append_box({{Shape::box({1, 1, 2}), {Vec3(0.8, 0.5, 0)}}}, post);  // its corner is at x = 0.3, y = 0
    for (const Shape& shape : {Shape::box({0.4, 0.4, 0.4}), Shape::cylinder(0.2, 0.4), Shape::sphere(0.2)}) {
        const auto stops_at = [&](double y) {
            const Sweep sweep{{0.5, 0, 0}};
            return std::ranges::any_of(
                contacts_with({shape, {Vec3(0, y, 0)}}, post, sweep),
                [&](const Contact& contact) { return sweep.travel.dot(contact.normal) < contact.depth; });
        };
        EXPECT_FALSE(stops_at(-0.201));
        EXPECT_TRUE(stops_at(-0.199));
    }
}

TEST(Contact, ATyreMeetsFloorAndKerbEdgeAtOnce) {
    std::vector<Facet> facets = tiled_floor();
    append_box({{Shape::box({1, 2, 0.2}), {Vec3(0.9, 0, 0.1)}}, 7}, facets);  // its edge is at x = 0.4, z = 0.2
    std::vector<Contact> contacts;
    touch_facets(Spheroid{{Vec3(0, 0, 0.5)}, 0.51, 0.1}, 0, facets, contacts);

    ASSERT_EQ(contacts.size(), 2U);
    std::ranges::sort(contacts, {}, &Contact::other);
    EXPECT_TRUE(contacts[0].normal.isApprox(Vec3(0, 0, 1)));
    EXPECT_TRUE(contacts[1].normal.isApprox(Vec3(-0.8, 0, 0.6)));
    EXPECT_NEAR(contacts[0].depth, 0.01, 1e-12);
    EXPECT_NEAR(contacts[1].depth, 0.01, 1e-12);
}

TEST(Contact, ATyreIsNoWiderThanItsWidth) {
    std::vector<Facet> wall;
    append_box({{Shape::box({4, 1, 4}), {Vec3(0, 0.6, 0)}}}, wall);  // its face is at y = 0.1
    std::vector<Contact> contacts;
    touch_facets(Spheroid{{}, 0.5, 0.099}, 0, wall, contacts);
    EXPECT_TRUE(contacts.empty());
    touch_facets(Spheroid{{}, 0.5, 0.103}, 0, wall, contacts);
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_NEAR(contacts[0].depth, 0.003, 1e-12);
}

}  // namespace
}  // namespace simrob::host::test
