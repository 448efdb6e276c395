#include "tools/coverage/side_view.hpp"

#include "tools/coverage/sensor_bench.hpp"
#include "tools/coverage/zone.hpp"

namespace simrob::host::coverage {
namespace {

/// By bisection, to a thousandth of the way from a distance at which `holds` is true to one at which it is not.
double find_edge(double inside, double outside, const auto& holds) {
    for (int halvings = 0; halvings < 10; ++halvings) {
        const double middle = (inside + outside) / 2;
        (holds(middle) ? inside : outside) = middle;
    }
    return inside;
}

SideView side_view_of(SensorBench& bench, const Ranger& ranger, const Settings& settings) {
    const Zone zone{bench.footprint(), settings.within};
    const Pose& pose = ranger.at_rest.pose;
    const Vec2 foot = pose.position.head<2>();
    SideView view{{std::cos(pose.yaw()), std::sin(pose.yaw())}};
    for (const Vec3& point : bench.beam_section(ranger)) {
        view.beam.emplace_back((point.head<2>() - foot).dot(view.heading), point.z());
    }
    const auto sees_at = [&](double distance) {
        const Vec2 place = foot + distance * view.heading;
        return zone.contains(place) && bench.sees_target_at(ranger, place);
    };
    const double step = settings.cell;
    const double farthest = std::min((foot - zone.footprint.center()).norm(), zone.radius()) + zone.radius();
    view.ahead = stretches_where(0, step, static_cast<int>(farthest / step) + 1, sees_at);
    for (auto& [from, to] : view.ahead) {
        from = find_edge(from + step / 2, std::max(from - step / 2, 0.0), sees_at);
        to = find_edge(to - step / 2, to + step / 2, sees_at);
    }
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

}  // namespace simrob::host::coverage
