#include "manoeuvre.hpp"

#include <algorithm>

namespace park {

Planner::Planner(const SimrobRobot& robot, double bay_angle, double kerb_distance)
    : robot_(robot),
      size_(robot),
      bay_angle_(bay_angle),
      kerb_distance_(kerb_distance),
      full_lock_(std::tan(robot.max_steer) / robot.wheelbase) {}

Pose Planner::rest_in(const Gap& gap) const {
    const double length = size_.length;
    const double middle = (gap.behind.at + gap.ahead.at) / 2;
    if (is_at_kerb()) {
        const double x = std::min(middle - length / 2, gap.behind.at + 0.8 * length) - robot_.min_x;
        return {x, gap.kerb_y + kerb_distance_ - robot_.min_y, 0};
    }
    // Where several bays are free it takes the first. Its outer end comes a little inside the cars' ends.
    const double along = std::min(middle, gap.behind.at + 0.42 * length + size_.width / 2);
    const double share = (along - gap.behind.at + size_.width / 2) / (gap.length() + size_.width);
    const double mouth = std::lerp(gap.behind.reach, gap.ahead.reach, share) - 0.15 * length;
    const bool is_nose_first = bay_angle_ < 85 * degree;
    return Pose{0, 0, gap.tilt} * (is_nose_first ? Pose{along, mouth + robot_.min_x, -90 * degree}
                                                 : Pose{along, mouth - robot_.max_x, 90 * degree});
}

std::optional<Path> Planner::way_out(const Gap& gap, const Pose& pose, double lane_y, double margin) const {
    const double radius = 1.08 / full_lock_;  // a little steering is kept in hand for corrections
    const double shift = lane_y - pose.y;
    double slant = pose.heading;
    if (is_at_kerb()) {
        const double steepest = std::acos(std::clamp((1 + std::cos(pose.heading) - shift / radius) / 2, 0.0, 1.0));
        slant = std::max(std::min(std::max(45 * degree, pose.heading + 25 * degree), steepest), pose.heading);
    }
    Path path(pose, slant > 0 ? forwards : backwards);
    path.turn_to(slant, radius);
    path.go_straight((lane_y - path.end().y - radius * (1 - std::cos(slant))) / std::abs(std::sin(slant)));
    path.turn_to(0, radius);
    const bool is_clear = std::ranges::all_of(path.arcs(), [&](const Path::Arc& arc) {
        return gap.room(robot_, arc.start, path.direction(), arc.curvature, {margin, margin}, arc.length) == arc.length;
    });
    return is_clear && !path.arcs().empty() ? std::optional(path) : std::nullopt;
}

std::optional<Manoeuvre> Planner::plan_with(const Gap& gap, double lane_y, double shunts, double margin) const {
    const Pose rest = rest_in(gap);
    Pose pose = rest;
    if (is_at_kerb()) {
        if (gap.length() < size_.length + 2 * margin) return std::nullopt;
        const double to_spare = std::min(gap.length() - 1.95 * size_.length, 0.3 * size_.length);
        pose.x = gap.behind.at + std::max(margin, to_spare) - robot_.min_x;
    } else if (gap.length() < size_.width + 2 * margin) {
        return std::nullopt;
    }
    const auto shunt = [&](Direction direction, double share) {
        const double curvature = direction * full_lock_;
        const double most = std::max(45 * degree - pose.heading, 0.0) / full_lock_;
        const double room = gap.room(robot_, pose, direction, curvature, {margin, margin}, most);
        pose = pose.after(curvature, direction * share * room);
    };
    for (int left = static_cast<int>(std::ceil(shunts)); left > 0; --left) {
        shunt(forwards, std::min(shunts + 1 - left, 1.0));
        shunt(backwards, 1);
    }
    const std::optional<Path> path = way_out(gap, pose, lane_y, margin);
    if (!path) return std::nullopt;
    return Manoeuvre{gap, path->reversed(), rest, margin};
}

std::optional<Manoeuvre> Planner::plan(const Gap& gap, double lane_y, double least_margin) const {
    const double ample = std::max(0.13 * size_.length, least_margin);
    // From -1 to 0 the effort gives up margin. From there on it counts shunts, which are worth a margin too.
    const auto plan_at = [&](double effort) {
        const double margin = std::clamp(least_margin * (1.7 - 0.2 * std::max(effort, 0.0)), least_margin, ample);
        return plan_with(gap, lane_y, std::max(effort, 0.0), std::lerp(margin, ample, std::max(-effort, 0.0)));
    };
    const int most_shunts = is_at_kerb() ? 5 : 0;
    for (int whole = -1; whole <= most_shunts; ++whole) {
        std::optional<Manoeuvre> best = plan_at(whole);
        if (!best) continue;
        for (double enough = whole, too_little = std::max(whole - 1, -1); enough - too_little > 0.02;) {
            const double effort = (enough + too_little) / 2;
            const std::optional<Manoeuvre> easier = plan_at(effort);
            (easier ? enough : too_little) = effort;
            if (easier) best = easier;
        }
        return best;
    }
    return std::nullopt;
}

double Planner::last_shunt(const Gap& gap, const Pose& pose, double y, double margin) const {
    // It changes direction at the heading from which full lock leads to `y`, or later if that would hit the car behind.
    const double to_line = std::clamp((1 + std::cos(pose.heading) - (pose.y - y) * full_lock_) / 2, 0.0, 1.0);
    const double behind = pose.x + robot_.min_x - gap.behind.at - margin;
    const double to_fit = std::clamp((std::sin(pose.heading) + behind * full_lock_) / 2, 0.0, 1.0);
    return (pose.heading - std::min(std::acos(to_line), std::asin(to_fit))) / full_lock_;
}

}  // namespace park
