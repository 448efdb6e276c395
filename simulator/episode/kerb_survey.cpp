#include "episode/kerb_survey.hpp"

namespace simrob {
namespace {

constexpr double survey_step = 0.05;  // m

bool is_parkable(const Scenery& scenery, const Pose& kerb, double along, double width) {
    constexpr double kerb_probe_height = 0.05;  // m; a lower kerb is a dropped one
    constexpr double kerb_tolerance = 0.05;     // m
    const Vec3 outward = kerb.rotation.col(1);
    const Vec3 beside_kerb = kerb.to_parent({along, kerb_tolerance, kerb_probe_height});
    if (scenery.cast(beside_kerb, -outward, 2 * kerb_tolerance) == infinity) return false;

    // From above the cars and below the trees, down to just over the road.
    constexpr double headroom = 2.5;  // m
    constexpr double spacing = 0.1;   // m
    for (int row = 1; row * spacing <= width; ++row) {
        const Vec3 above = kerb.to_parent({along, row * spacing, headroom});
        if (scenery.cast(above, -Vec3::UnitZ(), headroom - kerb_probe_height) < infinity) return false;
    }
    // What is taller than that shows from the side.
    return scenery.cast(beside_kerb + Vec3(0, 0, 1), outward, width - kerb_tolerance) == infinity;
}

}  // namespace

std::vector<Gap> survey_gaps(const Scenery& scenery, const Pose& kerb, double from, double to, double width) {
    std::vector<Gap> gaps;
    bool in_gap = false;
    for (int i = 0; from + i * survey_step < to; ++i) {
        const double start = from + i * survey_step;
        const bool parkable = is_parkable(scenery, kerb, start + survey_step / 2, width);
        if (parkable && !in_gap) gaps.push_back({start});
        if (parkable) gaps.back().end = start + survey_step;
        in_gap = parkable;
    }
    return gaps;
}

}  // namespace simrob
