#include "apps/viewer/editing/tool.hpp"

namespace simrob::host::viewer {

std::optional<Vec3> floor_under(const Pointer& pointer, const ToolContext& site) {
    const auto first_surface = [&](const Vec3& from, const Vec3& to) -> std::optional<Vec3> {
        const auto hit =
            site.queries.first_hit(from, to, site.situation, [](Entity entity) { return !entity.is_robot(); });
        return hit ? std::optional<Vec3>(from + hit->fraction * (to - from)) : std::nullopt;
    };
    const std::optional<Vec3> struck = first_surface(pointer.eye(), pointer.far_end());
    if (!struck) return pointer.on_level(0);
    const Vec3 before = *struck - 1e-7 * pointer.view.ray(pointer.at);
    const Vec3 on_ground(before.x(), before.y(), std::min(before.z(), 0.0));
    return first_surface(before, on_ground - 1e-3 * Vec3::UnitZ()).value_or(on_ground);
}

double floor_level(const ToolContext& site) {
    if (site.situation.robots.empty()) return 0;
    const Vec3 step = 0.3 * robot_size(site) * Vec3::UnitZ();
    const Vec3 origin = site.situation.now.robots[site.robot].links.front().position;
    const auto hit = site.queries.first_hit(origin + step / 3, origin - step, site.situation,
                                            [](Entity entity) { return !entity.is_robot(); });
    return hit ? std::round(1000 * (origin.z() + step.z() * (1 - 4 * hit->fraction) / 3)) / 1000 : 0;
}

double robot_size(const ToolContext& site) {
    return site.situation.robots.empty() ? 1 : site.situation.robots[site.robot]->extent.sizes().maxCoeff();
}

}  // namespace simrob::host::viewer
