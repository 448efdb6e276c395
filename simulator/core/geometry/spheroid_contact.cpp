#include <algorithm>
#include <optional>

#include "core/geometry/contact.hpp"

namespace simrob::host {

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

/// With the triangle's whole plane, which is quick to tell.
std::optional<Contact> touch_plane(const Spheroid& spheroid, double reach, const Facet& facet, const Vec3& normal) {
    const Vec3 axle = spheroid.pose.rotation.col(1);
    const double flattening = 1 - std::pow(spheroid.half_width / spheroid.radius, 2);
    const Vec3 outermost = normal - flattening * normal.dot(axle) * axle;  // the way to its last point along the normal
    const double squared_spread = outermost.dot(normal);
    const double height = normal.dot(spheroid.pose.position - facet.triangle.corners[0]);
    if (height == 0 || height * height > reach * reach * squared_spread) return std::nullopt;

    const double scale = 1 / normal.norm();
    return Contact{spheroid.pose.position - height / squared_spread * outermost, std::copysign(scale, height) * normal,
                   scale * (spheroid.radius * std::sqrt(squared_spread) - std::abs(height)), facet.owner, facet.part};
}

bool is_behind(const Facet& facet, const Contact& face) {
    return std::ranges::all_of(facet.triangle.corners,
                               [&](const Vec3& corner) { return face.normal.dot(corner - face.point) < 1e-9; });
}

using Contacts = boost::container::small_vector<Contact, 16>;

/// Faces come first, since a triangle that lies behind a touched face cannot matter.
Contacts touch_each(const Spheroid& spheroid, double reach, std::span<const Facet> facets) {
    Contacts found;
    boost::container::small_vector<const Facet*, 32> passed_by;
    for (const Facet& facet : facets) {
        const bool is_of_last_face =
            !found.empty() && facet.owner == found.back().other && facet.part == found.back().part;
        if (is_of_last_face && is_behind(facet, found.back())) continue;
        if (facet.triangle.bounds().squaredExteriorDistance(spheroid.pose.position) > reach * reach) continue;
        const Vec3 normal = facet.triangle.area_normal();
        const std::optional<Contact> contact = touch_plane(spheroid, reach, facet, normal);
        if (!contact) continue;
        if (facet.triangle.surrounds(contact->point, normal)) {
            found.push_back(*contact);
            const auto is_hidden = [&](const Facet* earlier) { return is_behind(*earlier, *contact); };
            passed_by.erase(std::remove_if(passed_by.begin(), passed_by.end(), is_hidden), passed_by.end());
        } else {
            passed_by.push_back(&facet);
        }
    }
    for (const Facet* facet : passed_by) {
        if (const std::optional<Contact> contact = touch_rim(spheroid, reach, *facet)) found.push_back(*contact);
    }
    return found;
}

}  // namespace

void touch_ground(const Spheroid& spheroid, double margin, EntityId ground, std::vector<Contact>& contacts) {
    const Vec3& hub = spheroid.pose.position;
    const Vec3 axle = spheroid.pose.rotation.col(1);
    const double lean = (1 - std::pow(spheroid.half_width / spheroid.radius, 2)) * axle.z();
    const double squared_spread = 1 - lean * axle.z();
    if (hub.z() == 0 || hub.z() * hub.z() > std::pow(spheroid.radius + margin, 2) * squared_spread) return;
    const double shift = lean * hub.z() / squared_spread;
    contacts.push_back({{hub.x() + shift * axle.x(), hub.y() + shift * axle.y(), 0},
                        {0, 0, std::copysign(1, hub.z())},
                        spheroid.radius * std::sqrt(squared_spread) - std::abs(hub.z()),
                        ground});
}

void touch_facets(const Spheroid& spheroid, double margin, std::span<const Facet> facets,
                  std::vector<Contact>& contacts) {
    Contacts found = touch_each(spheroid, spheroid.radius + margin, facets);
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

}  // namespace simrob::host
