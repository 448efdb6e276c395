#include <simrob/navigation/normal_equations.hpp>
#include <simrob/navigation/steady_odometry.hpp>

namespace simrob::navigation {

SteadyOdometry::SteadyOdometry(const SimrobRobot& robot)
    : width_(robot.max_y - robot.min_y),
      slip_(std::string(robot.drive) == "skid" ? 0.15 : std::max(1.5 * robot.speed_noise, 0.03)) {}

const Pose& SteadyOdometry::update(const Odometry& odometry, const std::vector<Sweep>& sweeps,
                                   const std::vector<Mover>& movers) {
    const Pose wheels({odometry.x, odometry.y}, odometry.yaw);
    const Pose motion = std::exchange(wheels_, wheels).to_inner(wheels);
    pose_ = pose_.to_outer(motion);
    const double travel = motion.at.norm() + width_ / 2 * std::abs(motion.yaw());
    doubt_.shift += slip_ * travel;
    doubt_.turn += slip_ * 2 * travel / width_;

    const auto scan = std::find_if(sweeps.begin(), sweeps.end(),
                                   [](const Sweep& sweep) { return sweep.is_scan() && sweep.is_level; });
    if (scan == sweeps.end() || !scan->is_new) return pose_;
    const double matched = key_ ? match(*scan, movers) : 0;
    doubt_ = {};
    const Pose since_key = key_ ? key_->pose.to_inner(pose_.to_outer(scan->pose)) : Pose();
    if (matched < 0.4 || since_key.at.norm() > 1.5 * width_ || std::abs(since_key.yaw()) > 0.4) keep(*scan);
    return pose_;
}

void SteadyOdometry::keep(const Sweep& scan) {
    key_ = scan;
    key_->pose = pose_.to_outer(scan.pose);
    patches_.assign(scan.ranges.size(), {});
    const double baseline = std::max(width_ / 10, 10 * scan.sigma);  // long enough for noise not to turn the normal
    for (std::size_t beam = 0; beam < patches_.size(); ++beam) {
        if (!scan.has_echo(beam)) continue;
        const double spacing = scan.beam_step * std::max(scan.ranges[beam], baseline);
        const auto aside = static_cast<std::size_t>(std::ceil(baseline / 2 / spacing));
        if (beam < aside || beam + aside >= patches_.size() || !scan.has_echo(beam - aside) ||
            !scan.has_echo(beam + aside))
            continue;
        const Vec point = key_->point(beam);
        const Vec before = point - key_->point(beam - aside);
        const Vec after = key_->point(beam + aside) - point;
        const bool is_one_surface = std::max(before.norm(), after.norm()) < 4 * spacing * static_cast<double>(aside);
        if (is_one_surface && before.unit().dot(after.unit()) > 0.7)
            patches_[beam] = {point, (before + after).left().unit()};
    }
}

const SteadyOdometry::Patch* SteadyOdometry::nearest_patch(Vec point) const {
    const std::optional<std::size_t> middle = key_->beam_at(point);
    if (!middle) return nullptr;
    const auto aside = static_cast<std::size_t>(1 + 0.04 / key_->beam_step);
    const Patch* nearest = nullptr;
    double least = 0.4 * width_ * width_;  // squared
    for (std::size_t beam = *middle - std::min(*middle, aside); beam <= *middle + aside && beam < patches_.size();
         ++beam) {
        const Patch& patch = patches_[beam];
        const double squared = (patch.point - point).dot(patch.point - point);
        if (squared < least && patch.normal.dot(patch.normal) > 0) {
            nearest = &patch;
            least = squared;
        }
    }
    return nearest;
}

double SteadyOdometry::match(const Sweep& scan, const std::vector<Mover>& movers) {
    std::vector<Vec> points;
    for (std::size_t beam = 0; beam < scan.ranges.size(); beam += 1 + scan.ranges.size() / 200) {
        if (scan.has_echo(beam) && scan.ranges[beam] < 30 * width_) points.push_back(scan.point(beam));
    }
    for (const Mover& mover : movers) {
        std::erase_if(points, [&](Vec point) { return (point - mover.centre).norm() < mover.radius + 0.7 * width_; });
    }
    if (points.size() < 15) return 0;  // one small thing, which may be moving
    const Doubt doubt{doubt_.shift + 0.001 * width_, doubt_.turn + 0.001};
    const double noise = 0.03 * width_ + 2 * scan.sigma;
    Vec shift;
    double turn = 0;
    double partners = 0;
    for (const double leniency : {8, 4, 2, 1, 1}) {
        const Pose guess(pose_.at + shift, pose_.yaw() + turn);
        NormalEquations equations;
        equations.add({1, 0, 0}, shift.x, std::pow(doubt.shift, -2));
        equations.add({0, 1, 0}, shift.y, std::pow(doubt.shift, -2));
        equations.add({0, 0, 1}, turn, std::pow(doubt.turn, -2));
        partners = 0;
        for (const Vec point : points) {
            const Vec lever = guess.turn_out(point);
            const Patch* patch = nearest_patch(guess.at + lever);
            if (patch == nullptr) continue;
            const double residual = patch->normal.dot(guess.at + lever - patch->point);
            const double trust = 1 / (1 + std::pow(residual / (leniency * noise), 2));
            equations.add({patch->normal.x, patch->normal.y, patch->normal.dot(lever.left())}, residual,
                          trust * trust / (noise * noise));
            partners += trust;
        }
        // Something that moves and fills the view can drag it no farther than the wheels may have slipped.
        const auto [x, y, yaw] = equations.solve();
        shift = shift + Vec{x, y};
        shift = std::min(shift.norm(), 3 * doubt.shift) * shift.unit();
        turn = std::clamp(turn + yaw, -3 * doubt.turn, 3 * doubt.turn);
    }
    pose_ = Pose(pose_.at + shift, pose_.yaw() + turn);
    return partners / std::max(static_cast<double>(points.size()), 1.0);
}

}  // namespace simrob::navigation
