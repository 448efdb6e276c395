#include <algorithm>
#include <simrob/navigation/path.hpp>

namespace simrob::navigation {

Path::Path(const std::vector<Vec>& points) {
    for (const Vec point : points) {
        const double step = points_.empty() ? 0 : (point - points_.back()).norm();
        if (!points_.empty() && step < 1e-9) continue;
        places_.push_back(points_.empty() ? 0 : places_.back() + step);
        points_.push_back(point);
    }
}

std::size_t Path::segment_at(double place) const {
    return static_cast<std::size_t>(std::upper_bound(places_.begin() + 1, places_.end() - 1, place) - places_.begin()) -
           1;
}

Vec Path::at(double place) const {
    if (is_empty()) return points_.empty() ? Vec() : points_.front();
    const std::size_t i = segment_at(place);
    return points_[i] + (place - places_[i]) / (places_[i + 1] - places_[i]) * (points_[i + 1] - points_[i]);
}

double Path::nearest(Vec point, double from, double to) const {
    double best = from;
    double least = HUGE_VAL;
    for (std::size_t i = is_empty() ? 0 : segment_at(from); i + 1 < points_.size() && places_[i] <= to; ++i) {
        const double length = places_[i + 1] - places_[i];
        const Vec along = 1 / length * (points_[i + 1] - points_[i]);
        const double onward = std::clamp(along.dot(point - points_[i]), std::clamp(from - places_[i], 0.0, length),
                                         std::min(std::max(from, to) - places_[i], length));
        const Vec miss = points_[i] + onward * along - point;
        if (miss.dot(miss) >= least) continue;
        least = miss.dot(miss);
        best = places_[i] + onward;
    }
    return best;
}

std::vector<Vec> Path::sample(double from, double to, double spacing) const {
    const int steps = std::max(static_cast<int>(std::ceil((to - from) / spacing)), 1);
    std::vector<Vec> points;
    for (int step = 0; step <= steps; ++step) {
        points.push_back(at(from + (to - from) * step / steps));
    }
    return points;
}

}  // namespace simrob::navigation
