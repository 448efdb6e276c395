#include "core/tasks/kerb_survey.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

constexpr double survey_step = 0.05;  // m

bool is_parkable(const StaticGeometry& geometry, const Pose& kerb, double along, double width) {
    constexpr double kerb_probe_height = 0.05;  // m; a lower kerb is a dropped one
    constexpr double kerb_tolerance = 0.05;     // m
    const Vec3 outward = kerb.rotation.col(1);
    const Vec3 beside_kerb = kerb.to_parent({along, kerb_tolerance, kerb_probe_height});
    if (geometry.cast(beside_kerb, -outward, 2 * kerb_tolerance) == infinity) return false;

    // Across the strip, at the heights of tyres, bumpers and bodies.
    return std::ranges::all_of(std::array{0.0, 0.25, 0.5, 1.0}, [&](double higher) {
        return geometry.cast(beside_kerb + higher * Vec3::UnitZ(), outward, width - kerb_tolerance) == infinity;
    });
}

}  // namespace

std::vector<Gap> survey_gaps(const StaticGeometry& geometry, const Pose& kerb, double from, double to, double width) {
    std::vector<Gap> gaps;
    bool in_gap = false;
    for (int i = 0; from + i * survey_step < to; ++i) {
        const double start = from + i * survey_step;
        const bool parkable = is_parkable(geometry, kerb, start + survey_step / 2, width);
        if (parkable && !in_gap) gaps.push_back({start});
        if (parkable) gaps.back().end = start + survey_step;
        in_gap = parkable;
    }
    return gaps;
}

}  // namespace simrob::host
