#include "study/coverage/side_view.hpp"

#include "study/coverage/sensor_bench.hpp"
#include "study/coverage/zone.hpp"

namespace simrob::coverage {
namespace {

SideView side_view_of(SensorBench& bench, const Ranger& ranger, const Settings& settings) {
    const Zone zone{bench.footprint(), settings.within};
    const Pose& pose = ranger.at_rest.pose;
    const Vec2 foot = pose.position.head<2>();
    SideView view{{std::cos(pose.yaw()), std::sin(pose.yaw())}};
    for (const Vec3& point : bench.beam_section(ranger)) {
        view.beam.emplace_back((point.head<2>() - foot).dot(view.heading), point.z());
    }
    const double step = settings.cell / 8;
    const double farthest = std::min((foot - zone.footprint.center()).norm(), zone.radius()) + zone.radius();
    view.ahead = stretches_where(0, step, static_cast<int>(farthest / step) + 1, [&](double distance) {
        const Vec2 place = foot + distance * view.heading;
        return zone.contains(place) && bench.sees_target_at(ranger, place);
    });
    return view;
}

}  // namespace

std::vector<SideView> measure_side_views(const RobotDescription& robot, const Settings& settings) {
    SensorBench bench(robot, settings.target, settings.has_floor);
    settings.check(bench.footprint());
    std::vector<SideView> views;
    for (const Ranger& ranger : bench.rangers()) {
        views.push_back(side_view_of(bench, ranger, settings));
    }
    return views;
}

}  // namespace simrob::coverage
