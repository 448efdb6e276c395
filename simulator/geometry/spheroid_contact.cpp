#include <algorithm>

#include "geometry/contact.hpp"

namespace simrob {

void touch_facets(const Spheroid& spheroid, double margin, std::span<const Facet> facets,
                  std::vector<Contact>& contacts) {
    // Stretched along its axle the spheroid is a ball, which touches each triangle at the closest point.
    const Vec3 stretch(1, spheroid.radius / spheroid.half_width, 1);
    const double reach = spheroid.radius + margin;
    const Bounds around(spheroid.pose.position.array() - reach, spheroid.pose.position.array() + reach);

    boost::container::small_vector<Contact, 16> found;
    for (const Facet& facet : facets) {
        if (!around.intersects(facet.triangle.bounds())) continue;
        Triangle stretched = facet.triangle.in_frame(spheroid.pose);
        for (Vec3& corner : stretched.corners) {
            corner = corner.cwiseProduct(stretch);
        }
        const Vec3 closest = stretched.closest_point(Vec3::Zero());
        const double distance = closest.norm();
        if (distance > reach || distance == 0) continue;
        const Vec3 gradient = -closest.cwiseProduct(stretch) / distance;
        found.push_back({spheroid.pose.to_parent(closest.cwiseQuotient(stretch)),
                         spheroid.pose.rotation * gradient.normalized(), (spheroid.radius - distance) / gradient.norm(),
                         facet.owner, facet.part});
    }

    // Ranked in the stretched space, where a seam's edge is always farther than the face that it lies in.
    const auto stretched_distance = [&](const Contact& contact) {
        return spheroid.pose.to_local(contact.point).cwiseProduct(stretch).squaredNorm();
    };
    constexpr int most_contacts = 3;
    constexpr double flush = 1e-4;  // m
    for (int count = 0; count < most_contacts && !found.empty(); ++count) {
        // Of flush surfaces the later one wins, so that a patch of ice can be laid into a floor.
        const double nearest = stretched_distance(*std::ranges::min_element(found, {}, stretched_distance));
        const Contact deepest = *std::find_if(found.rbegin(), found.rend(), [&](const Contact& contact) {
            return stretched_distance(contact) <= nearest * (1 + 1e-12);
        });
        contacts.push_back(deepest);
        const auto covered = [&](const Contact& other) {
            return deepest.normal.dot(other.point - deepest.point) < flush;
        };
        found.erase(std::remove_if(found.begin(), found.end(), covered), found.end());
    }
}

}  // namespace simrob
