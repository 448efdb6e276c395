#include "surroundings.hpp"

namespace navigate {
namespace {

/// Whether a laser already tells of what is at a point. One that sees far past it is looking over it.
bool is_scanned(const Perception& now, Vec point, double width) {
    return std::any_of(now.sweeps.begin(), now.sweeps.end(), [&](const Sweep& sweep) {
        return sweep.is_scan() && sweep.is_level && sweep.beam_at(point) && !sweep.sees_past(point, width / 2);
    });
}

void add_rays(const Sweep& sweep, double width, double horizon, std::vector<Vec>& points) {
    Vec last{HUGE_VAL, 0};
    for (std::size_t beam = 0; beam < sweep.ranges.size(); ++beam) {
        if (!sweep.has_echo(beam) || sweep.ranges[beam] > horizon) continue;
        const Vec point = sweep.point(beam);
        const bool is_edge =
            beam + 1 == sweep.ranges.size() || std::abs(sweep.ranges[beam + 1] - sweep.ranges[beam]) > width / 4;
        if (is_edge || (point - last).norm() > width / 12) points.push_back(last = point);
    }
}

/// An echo that one of the laser's points explains adds nothing.
void add_cone(const Sweep& cone, const LiveMap* map, const Pose& pose, double width, std::size_t ray_points,
              std::vector<Vec>& points) {
    if (!cone.has_echo(0) || cone.half_cone * cone.ranges[0] > 0.9 * width) return;
    const auto explains = [&](Vec point) {
        const Vec seen = cone.pose.to_inner(point);
        return seen.x > 0 && std::abs(seen.norm() - cone.ranges[0]) < 0.2 * width &&
               std::abs(seen.bearing()) < cone.half_cone + 0.1;
    };
    if (std::any_of(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(ray_points), explains)) return;
    const std::vector<Vec> arc = map != nullptr ? map->locate_echo(pose, cone) : cone.arc(0.15 * width);
    points.insert(points.end(), arc.begin(), arc.end());
}

}  // namespace

std::vector<Vec> obstacles_around(const Perception& now, const LiveMap* map, const Pose& pose, double width,
                                  double horizon) {
    std::vector<Vec> points;
    for (const Sweep& sweep : now.sweeps) {
        if (!sweep.is_cone()) add_rays(sweep, width, horizon, points);
    }
    const std::size_t ray_points = points.size();
    for (const Sweep& sweep : now.sweeps) {
        if (sweep.is_cone()) add_cone(sweep, map, pose, width, ray_points, points);
    }
    // What moves is dodged where it will be, and not where it is.
    std::erase_if(points, [&](Vec point) {
        return std::any_of(now.movers.begin(), now.movers.end(), [&](const Mover& mover) {
            return mover.is_sure && (mover.centre - point).norm() < mover.radius + 0.1 * width;
        });
    });
    if (map == nullptr) return points;

    const double reach = horizon / 2;
    for (const LiveMap::Mark& mark : map->marks()) {
        const Vec point = pose.to_inner(mark.point);
        if (point.norm() < reach && (mark.source != LiveMap::Source::ray || !is_scanned(now, point, width)))
            points.push_back(point);
    }
    const DistanceField& walls = map->walls();
    walls.around(pose.at, reach, [&](Cell cell) {
        const bool is_surface = walls[cell] < 0 && walls[cell] > -0.6 * walls.cell_size;
        if (!is_surface) return;
        const Vec centre = pose.to_inner(walls.centre_of(cell));
        if (!is_scanned(now, centre, width))
            points.push_back(centre - 0.7 * walls.cell_size * centre.unit());  // its near corner
    });
    return points;
}

}  // namespace navigate
