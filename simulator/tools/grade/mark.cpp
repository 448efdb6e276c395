#include "tools/grade/mark.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

double to_hundredths(double points) {
    return std::round(100 * points) / 100;
}

double share_earned(const Criterion& criterion, double value) {
    if (criterion.target) value = std::abs(value - *criterion.target);
    return std::clamp((value - criterion.zero) / (criterion.full - criterion.zero), 0.0, 1.0) + 0.0;  // not -0
}

}  // namespace

double Mark::total() const {
    return to_hundredths(std::accumulate(points.begin(), points.end(), 0.0));
}

std::size_t Mark::passes() const {
    return std::ranges::count_if(trials, &Trial::passed);
}

const Trial* Mark::first_failure() const {
    const auto found = std::ranges::find_if_not(trials, &Trial::passed);
    return found == trials.end() ? nullptr : &*found;
}

std::string Mark::note() const {
    return has_points() ? first_line(first_failure() != nullptr ? first_failure()->reason : problem)
                        : printable(problem.substr(0, problem.find('\n')));
}

std::string_view name_of(Mark::Status status) {
    return std::array{"rejected", "build_failed", "ran", "needs_lecturer"}.at(static_cast<std::size_t>(status));
}

double points_for(const Criterion& criterion, const std::vector<Trial>& trials) {
    double episodes = 0;
    double sum = 0;
    for (const Trial& trial : trials) {
        if (!criterion.covers(trial.scenario)) continue;
        ++episodes;
        if (!trial.passed()) continue;
        if (criterion.is_success_rate()) {
            ++sum;
        } else if (const auto metric = trial.metrics.find(criterion.measure.text); metric != trial.metrics.end()) {
            sum += share_earned(criterion, metric->second);
        }
    }
    const double mean = episodes > 0 ? sum / episodes : 0;
    return to_hundredths(criterion.points * (criterion.is_success_rate() ? share_earned(criterion, mean) : mean));
}

}  // namespace simrob::host
