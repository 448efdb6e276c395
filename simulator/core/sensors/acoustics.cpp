#include "core/sensors/acoustics.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

constexpr int most_splashes = 3;  // on one ray: enough for the corner of a room
constexpr double lift = 1e-4;     // m; keeps a ray from meeting the surface that it leaves

double angle_between(const Vec3& a, const Vec3& b) {
    return std::acos(std::clamp(a.dot(b), -1.0, 1.0));
}

/// With Gaussian beams, an echo is as loud as one from the cone's rim when the squares of the two shares add up to 2.
bool is_loud_enough(double sent_off_axis, double heard_off_axis) {
    return sent_off_axis * sent_off_axis + heard_off_axis * heard_off_axis <= 2;
}

bool is_in_sight(const View& view, const Vec3& direction, double distance) {
    return view.trace(view.pose.position, direction, distance - 10 * lift, Ray::solid).distance == infinity;
}

}  // namespace

std::vector<Vec3> rays_for(double half_angle) {
    // A ray that meets an edge exactly could be mirrored by either face. Worlds are built of round angles, so no ray
    // lies at one: the pattern is symmetric, but is a little narrow and uneven, and has a tiny ring for its axis.
    const int rings = static_cast<int>(std::ceil(half_angle / (0.8 * smooth_incidence)));
    std::vector<Vec3> rays;
    for (int ring = 0; ring <= rings; ++ring) {
        const double off_axis = half_angle * (0.9987 * ring / rings + 7e-4);
        const int count = 4 * std::max((3 * ring + 1) / 2, 1);
        for (int i = 0; i < count; ++i) {
            const double even = 2 * pi * (i + 0.5) / count;
            const double around = even + 0.01 * std::sin(2 * even);
            rays.emplace_back(std::cos(off_axis), std::sin(off_axis) * std::cos(around),
                              std::sin(off_axis) * std::sin(around));
        }
    }
    return rays;
}

Ping send_ping(const View& view, const Pulse& pulse, std::span<const Vec3> rays, std::size_t sender) {
    Ping ping{sender, view.vehicle.id, view.scene.time, pulse.origin, pulse.axis, pulse.half_angle, 2 * pulse.range};
    for (const Vec3& ray : rays) {
        const double off_axis = angle_between(ray, Vec3::UnitX()) / pulse.half_angle;
        Vec3 from = pulse.origin;
        Vec3 direction = view.pose.rotation * ray;
        double path = 0;
        for (int bounces = 0; bounces < most_splashes; ++bounces) {
            const Hit hit = view.trace(from, direction, ping.longest_path - path, Ray::solid);
            if (hit.distance == infinity) break;
            path += hit.distance;
            const Vec3 point = from + hit.distance * direction;
            const Vec3 normal = hit.normal.dot(direction) < 0 ? hit.normal : Vec3(-hit.normal);
            const double least_cos = std::cos(pulse.max_incidence_on(view.geometry.surface(hit.owner, hit.part)));
            ping.reflections.push_back({point, direction, normal, least_cos, path, off_axis, bounces});
            if (-normal.dot(direction) >= least_cos) break;

            from = point + lift * (normal - direction);
            direction -= 2 * normal.dot(direction) * normal;
        }
    }
    return ping;
}

double Listener::hear(const Ping& ping, double nearest) const {
    const bool is_own = ping.robot == view.vehicle.id && ping.sender == identity && ping.time == view.scene.time;
    const double head_start = (view.scene.time - ping.time) * speed_of_sound;
    // A sonar takes half the path that sound has covered since it fired for the range.
    const auto improves = [&](double path) {
        const double range = (path - head_start) / 2;
        return path <= ping.longest_path && range >= min_range && range <= pulse.range && range < nearest;
    };
    const auto listen_to = [&](const Vec3& source, double path_so_far, const auto& reaches) {
        const double distance = (source - pulse.origin).norm();
        if (distance == 0 || !improves(path_so_far + distance)) return;
        const Vec3 towards = (source - pulse.origin) / distance;
        if (reaches(towards, angle_between(towards, pulse.axis) / pulse.half_angle) &&
            is_in_sight(view, towards, distance)) {
            nearest = (path_so_far + distance - head_start) / 2;
        }
    };
    if ((ping.origin - pulse.origin).norm() > ping.longest_path) return nearest;

    if (ping.robot != view.vehicle.id) {
        listen_to(ping.origin, 0, [&](const Vec3& towards, double off_axis) {
            return is_loud_enough(angle_between(-towards, ping.axis) / ping.half_angle, off_axis);
        });
    }
    for (const Reflection& reflection : ping.reflections) {
        if (is_own && reflection.earlier_bounces == 0) continue;  // found exactly, by the EchoFinder
        const bool goes_back_as_it_came = is_own && -reflection.normal.dot(reflection.incoming) >= reflection.least_cos;
        if (goes_back_as_it_came && improves(2 * reflection.path)) nearest = reflection.path;
        listen_to(reflection.point, reflection.path, [&](const Vec3& towards, double off_axis) {
            const Vec3 facet = -(reflection.incoming + towards).normalized();
            return towards.dot(reflection.normal) < 0 && facet.dot(reflection.normal) >= reflection.least_cos &&
                   is_loud_enough(reflection.off_axis, off_axis);
        });
    }
    return nearest;
}

}  // namespace simrob::host
