#include <algorithm>
#include <optional>

#include "geometry/contact.hpp"

namespace simrob {

namespace {

/// Stretched along its axle the spheroid is a ball, which touches a triangle at the closest point.
std::optional<Contact> touch_rim(const Spheroid& spheroid, double reach, const Facet& facet) {
    const Vec3 stretch(1, spheroid.radius / spheroid.half_width, 1);
    Triangle stretched = facet.triangle.in_frame(spheroid.pose);
    for (Vec3& corner : stretched.corners) {
        corner = corner.cwiseProduct(stretch);
    }
    if (stretched.bounds().squaredExteriorDistance(Vec3::Zero()) > reach * reach) return std::nullopt;
    const Vec3 closest = stretched.closest_point(Vec3::Zero());
    const double distance = closest.norm();
    if (distance > reach || distance == 0) return std::nullopt;
    const Vec3 gradient = -closest.cwiseProduct(stretch) / distance;
    return Contact{spheroid.pose.to_parent(closest.cwiseQuotient(stretch)),
                   spheroid.pose.turn_to_parent(gradient.normalized()), (spheroid.radius - distance) / gradient.norm(),
                   facet.owner, facet.part};
}

/// Most triangles are missed with their whole plane, or met on their face. Either is quick to tell.
std::optional<Contact> touch_facet(const Spheroid& spheroid, double reach, const Facet& facet) {
    const Vec3 normal = facet.triangle.area_normal();
    const Vec3 axle = spheroid.pose.rotation.col(1);
    const double flattening = 1 - std::pow(spheroid.half_width / spheroid.radius, 2);
    const Vec3 outermost = normal - flattening * normal.dot(axle) * axle;  // the way to its last point along the normal
    const double squared_spread = outermost.dot(normal);
    const double height = normal.dot(spheroid.pose.position - facet.triangle.corners[0]);
    if (height * height > reach * reach * squared_spread) return std::nullopt;

    const Vec3 point = spheroid.pose.position - height / squared_spread * outermost;
    if (height == 0 || !facet.triangle.surrounds(point, normal)) return touch_rim(spheroid, reach, facet);
    const double scale = 1 / normal.norm();
    return Contact{point, std::copysign(scale, height) * normal,
                   scale * (spheroid.radius * std::sqrt(squared_spread) - std::abs(height)), facet.owner, facet.part};
}

}  // namespace

void touch_facets(const Spheroid& spheroid, double margin, std::span<const Facet> facets,
                  std::vector<Contact>& contacts) {
    const double reach = spheroid.radius + margin;
    boost::container::small_vector<Contact, 16> found;
    for (const Facet& facet : facets) {
        if (facet.triangle.bounds().squaredExteriorDistance(spheroid.pose.position) > reach * reach) continue;
        if (const std::optional<Contact> contact = touch_facet(spheroid, reach, facet)) found.push_back(*contact);
    }
    if (found.size() < 2) {
        contacts.insert(contacts.end(), found.begin(), found.end());
        return;
    }

    const Vec3 stretch(1, spheroid.radius / spheroid.half_width, 1);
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
