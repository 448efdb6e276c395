#include "core/geometry/gjk.hpp"

namespace simrob::host {
namespace {

using Simplex = boost::container::static_vector<Vec3, 4>;

bool holds_origin(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const Eigen::Array4d volumes(b.cross(c).dot(d), c.cross(a).dot(d), a.cross(b).dot(d), -a.cross(b).dot(c));
    return (volumes > 0).all() || (volumes < 0).all();
}

/// Adds a corner, and keeps only the part that is nearest to the origin. Returns the nearest point.
Vec3 grow(Simplex& simplex, const Vec3& added) {
    const Simplex old = simplex;
    if (old.size() == 3 && holds_origin(old[0], old[1], old[2], added)) return Vec3::Zero();
    Vec3 nearest = added;
    simplex = {added};
    const auto offer = [&](const Vec3& point, std::initializer_list<Vec3> corners) {
        if (point.squaredNorm() >= nearest.squaredNorm()) return;
        nearest = point;
        simplex = corners;
    };
    for (std::size_t i = 0; i < old.size(); ++i) {
        offer(closest_on_segment(old[i], added, Vec3::Zero()), {old[i], added});
        for (std::size_t j = 0; j < i; ++j) {
            const Triangle triangle{{old[i], old[j], added}};
            const Vec3 normal = triangle.area_normal();
            if (triangle.surrounds(Vec3::Zero(), normal))
                offer(normal * (normal.dot(added) / normal.squaredNorm()), {old[i], old[j], added});
        }
    }
    return nearest;
}

}  // namespace

std::optional<Vec3> shortest_way(const Convex& own, const Convex& other, double inset) {
    constexpr int most_rounds = 40;
    constexpr double precision = 1e-9;  // m
    Simplex simplex;
    Vec3 nearest = own.centre() - other.centre();
    std::optional<Vec3> best;
    double widest_gap = 0;
    for (int round = 0; round < most_rounds && nearest.norm() > widest_gap + precision; ++round) {
        const Vec3 way = nearest.normalized();
        const Vec3 corner = own.support(-way, inset) - other.support(way, inset);
        if (corner.dot(way) > widest_gap) {
            widest_gap = corner.dot(way);
            best = way;
        }
        nearest = grow(simplex, corner);
    }
    return best;
}

}  // namespace simrob::host
