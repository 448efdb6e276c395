#include <simrob/navigation/normal_equations.hpp>
#include <simrob/navigation/scan_matching.hpp>

namespace simrob::navigation {
namespace {

/// The line that fits best, unless the points stray from it by more than `roughness` (RMS). It faces `eye`.
std::optional<SurfacePoint> fit_line(const std::vector<Vec>& points, double roughness, Vec eye) {
    const auto count = static_cast<double>(points.size());
    Vec mean;
    for (const Vec point : points) {
        mean = mean + 1 / count * point;
    }
    double spread = 0;
    Vec doubled;  // its bearing is twice the line's
    for (const Vec point : points) {
        const Vec offset = point - mean;
        spread += offset.dot(offset) / count;
        doubled = doubled + 1 / count * Vec{offset.x * offset.x - offset.y * offset.y, 2 * offset.x * offset.y};
    }
    const double across = (spread - doubled.norm()) / 2;  // a variance
    if (!(across < roughness * roughness && across < 0.1 * spread)) return std::nullopt;
    const Vec normal = towards(doubled.bearing() / 2).left();
    return SurfacePoint{mean, normal.dot(eye - mean) < 0 ? -1 * normal : normal};
}

}  // namespace

std::vector<SurfacePoint> surfaces_in(const Sweep& scan, double reach, double range) {
    reach = std::max(reach, 10 * scan.sigma);
    const auto is_usable = [&](std::size_t beam) { return scan.has_echo(beam) && scan.ranges[beam] > scan.min_range; };
    std::vector<SurfacePoint> surfaces;
    std::vector<Vec> points;
    for (std::size_t beam = 0, aside = 1; beam < scan.ranges.size(); beam += (aside + 1) / 2) {
        aside = 1;
        if (!is_usable(beam) || scan.ranges[beam] > range) continue;
        const double spacing = scan.beam_step * std::max(scan.ranges[beam], 4 * reach);
        aside = static_cast<std::size_t>(std::ceil(reach / spacing));
        if (beam < aside || beam + aside >= scan.ranges.size()) continue;
        points.clear();
        for (std::size_t other = beam - aside; other <= beam + aside; ++other) {
            if (is_usable(other)) points.push_back(scan.point(other));
        }
        const double longest = 12 * spacing * static_cast<double>(aside);  // more is a jump to something behind
        if (points.size() < 3 || (points.back() - points.front()).norm() > longest) continue;
        if (const std::optional<SurfacePoint> line = fit_line(points, 0.2 * reach + scan.sigma, scan.pose.at))
            surfaces.push_back({scan.point(beam), line->normal});
    }
    return surfaces;
}

ScanMatch match_surfaces(const std::vector<SurfacePoint>& surfaces, const Pose& guess, const Spread& doubt,
                         double noise, const std::function<std::optional<Vec>(Vec)>& nearest) {
    ScanMatch match{guess};
    Vec shift;
    double turn = 0;
    for (const double leniency : {6, 3, 2}) {
        NormalEquations equations;
        equations.add({1, 0, 0}, shift.x, std::pow(doubt.shift, -2));
        equations.add({0, 1, 0}, shift.y, std::pow(doubt.shift, -2));
        equations.add({0, 0, 1}, turn, std::pow(doubt.turn, -2));
        match.partners = 0;
        for (const SurfacePoint& surface : surfaces) {
            const Vec lever = match.pose.turn_out(surface.at);
            const std::optional<Vec> partner = nearest(match.pose.at + lever);
            if (!partner) continue;
            const Vec normal = match.pose.turn_out(surface.normal);
            const Vec offset = match.pose.at + lever - *partner;
            // The normal is not exact, so a partner that is off to one side tells less.
            const double variance = noise * noise + std::pow(0.2 * normal.left().dot(offset), 2);
            const double trust = 1 / (1 + std::pow(normal.dot(offset) / leniency, 2) / variance);
            equations.add({normal.x, normal.y, normal.dot(lever.left())}, normal.dot(offset), trust * trust / variance);
            match.partners += trust;
        }
        const auto [x, y, yaw] = equations.solve();
        shift = shift + Vec{x, y};
        turn += yaw;
        match.pose = Pose(guess.at + shift, guess.yaw() + turn);
    }
    return match;
}

}  // namespace simrob::navigation
