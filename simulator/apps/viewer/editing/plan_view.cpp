#include "apps/viewer/editing/plan_view.hpp"

#include <algorithm>

namespace simrob::host::viewer {

void show_plan_view(CameraRig& camera, const ToolContext& site) {
    constexpr double least_height = 24;  // of the picture, in robot sizes
    constexpr double greatest_height = 70;
    const std::vector<RobotSnapshot>& robots = site.situation.now.robots;
    const Vec3 robot = robots.empty() ? camera.view().target : robots[site.robot].links.front().position;
    const Bounds world = Bounds(robot).extend(site.queries.bounds());
    const double wanted = 1.25 * world.sizes().head<2>().maxCoeff() / robot_size(site);
    const bool fits = wanted <= greatest_height;
    Vec3 middle = fits ? Vec3(world.center()) : robot;
    middle.z() = floor_level(site);
    const double height = (fits ? std::max(wanted, least_height) : least_height) * robot_size(site);
    camera.set_mode(CameraMode::orbit);
    camera.directed_view() = {middle, pi / 2, pi / 2, height / View::height_at(1)};
}

bool is_plan_view(const CameraRig& camera) {
    return camera.mode() == CameraMode::orbit && camera.view().elevation > 89.5 * degree;
}

}  // namespace simrob::host::viewer
