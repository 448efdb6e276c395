#include "survey.hpp"

#include <simrob/navigation/box.hpp>
#include <simrob/navigation/pose_planner.hpp>

namespace navigate {

Survey::Survey(const SimrobRobot& robot, const Errand& errand)
    : errand_(errand), body_(robot), scans_(robot), frame_(errand.start.value_or(Pose())) {}

void Survey::update(const Perception& now) {
    // A car's wheels slip little. Other robots' may slip more than a match can take back.
    const Pose odometry = body_.is_car() ? now.wheels : now.odometry;
    scans_.update(std::exchange(odometry_, odometry).to_inner(odometry), now.sweeps);
    if (!outline_.empty() && !scans_.surfaces().empty()) align_with_map();
}

void Survey::begin(const Pose& estimate, bool is_at_start) {
    const bool has_kept_track = !outline_.empty() && lasers_see_walls_;
    if (!errand_.has_map || has_kept_track) return;
    trusts_start_ = errand_.start && is_at_start;
    if (!trusts_start_) frame_ = estimate.to_outer(scans_.pose().to_inner(Pose()));
    const Vec goal = errand_.stops.back().place;
    const double reach = (goal - pose().at).norm() + (PosePlanner::reach + 5) * body_.length();
    outline_ = outline_of(errand_.map, body_.width() / 80, goal, reach);
    walls_ = Obstacles(outline_);
    for (int round = 0; round < 20; ++round) {
        align_with_map();
    }
}

void Survey::align_with_map() {
    // Most maps mark each cell that a wall reaches into, so their walls stand a little proud of the real ones.
    const double cell = errand_.map.cell_size;
    std::vector<SurfacePoint> surfaces;
    for (std::size_t i = 0; i < scans_.surfaces().size(); i += 1 + scans_.surfaces().size() / 200) {
        const auto& [at, normal] = scans_.surfaces()[i];
        surfaces.push_back({at + 0.25 * cell * normal, normal});
    }
    const double noise = scans_.noise() + 0.4 * cell;
    const double reach = 0.15 * body_.width() + 2 * noise;
    const ScanMatch match = match_surfaces(surfaces, pose(), {0.3 * noise, 0.1 * noise / body_.width()}, noise,
                                           [&](Vec place) { return walls_.nearest(place, reach); });
    if (match.partners < 8) return;
    lasers_see_walls_ = true;

    const Pose error = pose().to_inner(match.pose);
    disagreement_ += 0.2 * (error.at.norm() + body_.width() * std::abs(error.yaw()) - disagreement_);
    trusts_start_ = trusts_start_ && disagreement_ < cell + 0.005 * body_.width();
    // Gently, so that the noise of single scans cancels.
    const double share = trusts_start_ ? 0 : disagreement_ > noise ? 0.3 : 0.03;
    frame_ = pose().to_outer(Pose(share * error.at, share * error.yaw())).to_outer(scans_.pose().to_inner(Pose()));
}

Obstacles Survey::obstacles(double reach, const LiveMap& live) const {
    const Pose robot = pose();
    std::vector<Vec> points = scans_.points(reach);
    for (Vec& point : points) {
        point = frame_.to_outer(point);
    }
    // Where a laser has seen a wall, that replaces the map's cells. It will see the rest before the robot is near
    // them, so until then they are taken to be as small as they may be.
    const Obstacles seen(outline_.empty() ? std::vector<Vec>() : points);
    const double cell = errand_.map.cell_size;
    for (const auto& [at, normal] : outline_) {
        if ((at - robot.at).dot(at - robot.at) > reach * reach) continue;
        if (seen.nearest(at, 1.5 * cell + 0.015 * body_.width())) continue;
        const bool may_shrink = lasers_see_walls_ && body_.gap_to(robot.to_inner(at)) > 0.2 * body_.width();
        points.push_back(may_shrink ? at - cell * normal : at);
    }
    for (const LiveMap::Mark& mark : live.marks()) {
        if ((mark.source != LiveMap::Source::ray || scans_.is_empty()) && (mark.point - robot.at).norm() < reach)
            points.push_back(mark.point);
    }
    // Nothing can be where the robot is.
    const Box rectangle{body_.least, body_.most};
    std::erase_if(points, [&](Vec point) { return rectangle.margin_to(robot.to_inner(point)) <= 0; });
    return Obstacles(std::move(points));
}

}  // namespace navigate
