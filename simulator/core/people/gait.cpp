#include "core/people/gait.hpp"

#include <algorithm>

namespace simrob::host {

void Gait::note_progress(const Pedestrian& self, double free_speed, bool is_evading) {
    constexpr double well_away = 0.7;  // m
    constexpr double far_away = 2;
    const double stride = self.velocity.norm() * decision_period;
    stuck_for += decision_period;
    dithered += stride;
    paced += stride;
    if ((self.position - wide_anchor).squaredNorm() > far_away * far_away) {
        wide_anchor = self.position;
        paced = 0;
    }
    if (!is_evading && (self.position - anchor).squaredNorm() > well_away * well_away) {
        anchor = self.position;
        stuck_for = dithered = 0;
    }
    const double progress = self.velocity.dot(self.heading);
    constexpr double most = 9;
    frustration =
        std::clamp(frustration + (progress < 0.1 * free_speed ? decision_period : -decision_period), 0.0, most);
}

}  // namespace simrob::host
