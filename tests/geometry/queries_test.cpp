// Each query is compared with brute force on random cases.
#include "core/geometry/beam_fan.hpp"
#include "core/geometry/echo_finder.hpp"
#include "core/model/random.hpp"
#include "core/model/world.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

PlacedShape any_solid(int kinds = 3) {
    const Vec3 size = any_point(0.45).array() + 0.55;
    const std::array shapes{Shape::box(size), Shape::cylinder(size.x() / 2, size.z()), Shape::sphere(size.x() / 2)};
    return {shapes.at(any_int(0, kinds)), any_pose(0.8)};
}

TEST(Triangle, NoSampleIsCloserThanTheClosestPoint) {
    check_property(300, [] {
        const Triangle triangle{{any_point(1), any_point(1), any_point(1)}};
        const Vec3 point = any_point(2);
        const auto& [a, b, c] = triangle.corners;
        double sampled = infinity;
        for (int i = 0; i <= 40; ++i) {
            for (int j = 0; i + j <= 40; ++j) {
                sampled = std::min(sampled, (a + (b - a) * i / 40 + (c - a) * j / 40 - point).norm());
            }
        }
        const double found = (triangle.closest_point(point) - point).norm();
        RC_ASSERT(found <= sampled + 1e-12 && found > sampled - 0.06);
    });
}

TEST(Rays, StopWhereTheyFirstEnterASolid) {
    check_property(400, [] {
        const PlacedShape solid = any_solid();
        const Vec3 origin = 3 * any_pose(0).rotation.col(0);
        const Vec3 direction = (solid.pose.position + any_point(0.4) - origin).normalized();
        const auto inside = [&](double along, double margin) {
            return solid.shape.contains(solid.pose.to_local(origin + along * direction), margin);
        };
        const double distance = ray_distance(solid, origin, direction);
        for (int step = 0; step * 0.01 < std::min(distance, 6.0); ++step) {
            RC_ASSERT(!inside(step * 0.01, -1e-9));
        }
        RC_ASSERT(distance == infinity || inside(distance, 1e-9));

        const StaticGeometry geometry(World{{}, {{"solid", {solid.pose, solid.shape}}}});
        const double indexed = geometry.cast(origin, direction, 10);
        RC_ASSERT(indexed == distance || std::abs(indexed - distance) < 1e-9);
    });
}

TEST(Rays, GiveInPacketsWhatTheyGiveOneByOne) {
    int hits = 0;
    check_property(60, [&] {
        World world{Ground{}};
        for (const Shape& shape :
             {Shape::box({1, 2, 1}), Shape::box({2, 1, 2}), Shape::sphere(1), Shape::cylinder(0.5, 2)}) {
            world.objects.push_back({"solid", {any_pose(2), shape}});
            world.objects.back().surface.glass = any_int(0, 3) == 0;
        }
        const StaticGeometry geometry(world);
        const Pose eye = any_pose(3);
        const double spacing = any_real(0.01, 0.2);
        std::vector<Vec3> fan(any_int(1, 60));
        for (std::size_t i = 0; i < fan.size(); ++i) {
            fan[i] = eye.rotation * rotation_from(spacing * static_cast<double>(i)).col(0);
        }
        std::vector<double> distances(fan.size());
        geometry.shine(eye.position, fan, 4, distances);
        for (std::size_t i = 0; i < fan.size(); ++i) {
            const double alone = geometry.trace(eye.position, fan[i], 4, Ray::light).distance;
            RC_ASSERT(distances[i] == alone || std::abs(distances[i] - alone) < 1e-9);
            hits += alone < infinity ? 1 : 0;
        }
    });
    EXPECT_GT(hits, 300);
}

TEST(Rays, GiveInAFanWhatTheyGiveOneByOne) {
    int hits = 0;
    check_property(300, [&] {
        World world{Ground{}};
        for (int i = 0; i < 8; ++i) {
            const PlacedShape solid = any_solid();
            world.objects.push_back({"solid", {any_pose(2), i == 0 ? Shape::box({20, 0.1, 2}) : solid.shape}});
            world.objects.back().surface.glass = any_int(0, 8) == 0;
        }
        const StaticGeometry geometry(world);
        const Pose eye = any_pose(2);
        const int beams = any_int(1, 200);
        const double width = std::min(any_real(0, 9), 2 * pi);
        const BeamFan fan(-width / 2, width / std::max(beams - any_int(0, 2), 1), beams);
        std::vector<double> distances(fan.size());
        geometry.scan(fan, eye, 3, distances);
        for (std::size_t i = 0; i < fan.size(); ++i) {
            const double alone = geometry.trace(eye.position, fan.direction(eye, i), 3, Ray::light).distance;
            RC_ASSERT(distances[i] == alone || std::abs(distances[i] - alone) < 1e-9);
            hits += alone < infinity ? 1 : 0;
        }
    });
    EXPECT_GT(hits, 5000);
}

TEST(BoundsTree, FindsTheBoxesThatMeetARegionHoweverTheyAreSpread) {
    check_property(40, [] {
        std::vector<BoundsTree::Item> items(any_int(0, 400));
        const double crowding = any_int(1, 3);  // at 2, each is nearer to the origin than the last, by half
        for (std::uint32_t place = 0; place < items.size(); ++place) {
            items[place] = {grown(Bounds(any_point(2) * std::pow(crowding, -1.0 * place)), any_real(0, 0.3)), place};
        }
        const Bounds region = grown(Bounds(any_point(1)), 0.5);
        std::vector<std::uint32_t> expected;
        for (const auto& [box, place] : items) {
            if (box.intersects(region)) expected.push_back(place);
        }
        std::vector<std::uint32_t> found;
        BoundsTree(items).find(region, found);
        RC_ASSERT(found == expected);
    });
}

/// Small triangles all over a cube of 10 m. The second part is glass.
Object triangle_cloud() {
    auto mesh = std::make_shared<Mesh>();
    RandomStream random(1, "cloud");
    const auto draw = [&](double reach) {
        return Vec3(Vec3::NullaryExpr([&] { return reach * (2 * random.uniform() - 1); }));
    };
    mesh->parts.resize(2);
    for (MeshPart& part : mesh->parts) {
        for (std::uint32_t first = 0; first < 3 * 2100; first += 3) {
            const Vec3 middle = draw(5);
            for (int corner = 0; corner < 3; ++corner) {
                const Eigen::Vector3f point = (middle + draw(0.3)).cast<float>();
                part.vertices.push_back({{point.x(), point.y(), point.z()}});
                mesh->bounds.extend(point.cast<double>());
            }
            part.triangles.push_back({first, first + 1, first + 2});
        }
    }
    return {.name = "cloud", .geom = {.mesh = mesh}, .part_surfaces = {{}, {.glass = true}}};
}

TEST(Rays, AndBallsFindTheSameAroundASharedMesh) {
    const Object cloud = triangle_cloud();
    std::vector<Facet> facets;
    append_mesh(*cloud.geom.mesh, Vec3::Ones(), {}, 1, facets);
    const StaticGeometry first(World{{}, {{"small", {{}, Shape::sphere(0.1)}}, cloud}});
    std::map<EntityId, int> hits;
    check_property(60, [&] {
        const PlacedShape solid = any_solid();
        const StaticGeometry geometry(World{{}, {{"solid", {solid.pose, solid.shape}}, cloud}}, "", &first);
        RC_ASSERT(geometry.base_id() == EntityId{1});
        const Vec3 origin = 2.5 * any_pose(0).rotation.col(0);
        std::vector<Vec3> fan(8);
        std::ranges::generate(fan, [&] { return Vec3((any_point(0.5) - origin).normalized()); });
        std::vector<double> distances(fan.size());
        geometry.shine(origin, fan, 20, distances);
        for (std::size_t i = 0; i < fan.size(); ++i) {
            std::pair<double, EntityId> nearest{ray_distance(solid, origin, fan[i]), 0};
            double lit = nearest.first;
            for (const Facet& facet : facets) {
                const double distance = facet.triangle.ray_distance(origin, fan[i]);
                nearest = std::min(nearest, {distance, 1});
                if (facet.part == 0) lit = std::min(lit, distance);
            }
            const Hit hit = geometry.trace(origin, fan[i], 20);
            RC_ASSERT(hit.distance == nearest.first || std::abs(hit.distance - nearest.first) < 1e-9);
            RC_ASSERT(hit.owner == nearest.second);
            RC_ASSERT(distances[i] == lit || std::abs(distances[i] - lit) < 1e-9);
            hits[hit.owner] += hit.distance < infinity ? 1 : 0;
        }
        Nearby found;
        geometry.collect(origin, 1, found);
        const auto is_in_ball = [&](const Facet& facet) {
            return facet.owner == 1 && (facet.triangle.closest_point(origin) - origin).norm() < 1;
        };
        RC_ASSERT(std::ranges::count_if(found.facets, is_in_ball) == std::ranges::count_if(facets, is_in_ball));
    });
    EXPECT_GT(std::min(hits[0], hits[1]), 30);
}

TEST(Rays, DoNotLeakThroughTheCornersOfAMesh) {
    World wall;
    for (int y = -5; y < 5; ++y) {
        for (int z = -5; z < 5; ++z) {
            wall.objects.push_back({"brick", {{Vec3(2.5, y + 0.5, z + 0.5)}, Shape::box({1, 1, 1})}});
        }
    }
    const StaticGeometry geometry(wall);
    for (int y = -4; y <= 4; ++y) {
        for (int z = -4; z <= 4; ++z) {
            EXPECT_NEAR(geometry.cast(Vec3::Zero(), Vec3(2, y, z).normalized(), 20), Vec3(2, y, z).norm(), 1e-4);
        }
    }
}

/// The nearest of many rays across the cone that meets its first surface squarely enough.
double sampled_echo(const Pulse& pulse, const std::vector<OwnedShape>& shapes, double incidence_slack) {
    const auto cast = [&](const Vec3& direction) {
        std::pair<double, const PlacedShape*> first{infinity, nullptr};
        for (const OwnedShape& shape : shapes) {
            first = std::min(first, {ray_distance(shape.solid, pulse.origin, direction), &shape.solid});
        }
        return first;
    };
    double nearest = infinity;
    constexpr int rays = 12'000;
    for (int i = 0; i < rays; ++i) {  // a sunflower's spiral
        const double off_axis = pulse.half_angle * std::sqrt((i + 1.0) / rays);
        const Vec3 direction = rotation_from(0, 0, 2.399963 * i) * Vec3(std::cos(off_axis), std::sin(off_axis), 0);
        const auto [distance, box] = cast(direction);
        if (distance >= nearest) continue;
        Eigen::Index face = 0;
        box->pose.to_local(pulse.origin + distance * direction)
            .cwiseAbs()
            .cwiseQuotient(box->shape.half_size)
            .maxCoeff(&face);
        const double incidence = std::acos(std::abs(box->pose.rotation.col(face).dot(direction)));
        if (incidence <= pulse.max_incidence + incidence_slack) nearest = distance;
    }
    return nearest;
}

TEST(EchoFinder, AgreesWithAFanOfRaysAmongBoxesThatHideEachOther) {
    int close_matches = 0;
    int cases = 0;
    check_property(60, [&] {
        const Pulse pulse{{-3, 0, 0}, Vec3::UnitX(), any_real(0.05, 0.5), 8, any_real(0.3, 1.3)};
        std::vector<OwnedShape> shapes;
        World world;
        for (int count = any_int(2, 7); count > 0; --count) {
            shapes.push_back({any_solid(1)});
            world.objects.push_back({"box", {shapes.back().solid.pose, shapes.back().solid.shape}});
        }
        EchoFinder finder;
        const double as_fixed = finder.find(pulse, StaticGeometry(world), {});
        const double as_moving = finder.find(pulse, StaticGeometry(World{}), shapes);
        RC_ASSERT(as_fixed == as_moving || std::abs(as_fixed - as_moving) < 1e-3);

        // The rays can only miss a sliver that the exact search finds, never find something nearer.
        RC_ASSERT(as_fixed <= sampled_echo(pulse, shapes, 0) + 1e-9);
        close_matches += sampled_echo(pulse, shapes, 0.02) <= as_fixed + 0.04 ? 1 : 0;
        ++cases;
    });
    EXPECT_GE(close_matches, cases - 2);
}

TEST(EchoFinder, FindsTheNearestPointOfACurvedSolid) {
    check_property(100, [] {
        const Vec3 centre(any_real(1, 3), any_real(-0.2, 0.2), any_real(-0.1, 0.1));
        const double radius = any_real(0.01, 0.5);
        const Pulse pulse{Vec3::Zero(), Vec3::UnitX(), 15 * degree, 5, 70 * degree};
        const auto echo = [&](const Shape& shape) {
            return EchoFinder().find(pulse, StaticGeometry(World{{}, {{"solid", {{centre}, shape}}}}), {});
        };
        RC_ASSERT(std::abs(echo(Shape::sphere(radius)) - (centre.norm() - radius)) < 1e-9);
        RC_ASSERT(std::abs(echo(Shape::cylinder(radius, 1)) - (centre.head<2>().norm() - radius)) < 1e-9);
    });
}

}  // namespace
}  // namespace simrob::host::test
