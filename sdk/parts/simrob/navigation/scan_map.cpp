#include <simrob/navigation/scan_map.hpp>

namespace simrob::navigation {
namespace {

double greatest_laser_sigma(const SimrobRobot& robot) {
    double sigma = 0;
    for (std::size_t i = 0; i < robot.sensor_count; ++i) {
        if (std::string(robot.sensors[i]->kind) == "laser") sigma = std::max(sigma, robot.sensors[i]->sigma);
    }
    return sigma;
}

}  // namespace

ScanMap::ScanMap(const SimrobRobot& robot)
    : body_(robot),
      slip_(std::string(robot.drive) == "skid" ? 0.15 : std::max(1.5 * robot.speed_noise, 0.01)),
      noise_(0.002 * body_.width() + greatest_laser_sigma(robot)),
      bucket_size_(std::max(0.1 * body_.width(), 10 * noise_)),
      range_(std::max(12 * body_.width(), 8.0)) {}

std::uint64_t ScanMap::key_of(Vec place) const {
    const auto index = [&](double value) { return static_cast<std::uint32_t>(std::llround(value / bucket_size_)); };
    return std::uint64_t{index(place.x)} << 32U | index(place.y);
}

template <typename Visit>
void ScanMap::around(Vec place, Visit visit) {
    for (const Vec corner : {Vec{-0.5, -0.5}, Vec{0.5, -0.5}, Vec{-0.5, 0.5}, Vec{0.5, 0.5}}) {
        const auto cell = buckets_.find(key_of(place + bucket_size_ * corner));
        if (cell != buckets_.end()) visit(cell->second.points);
    }
}

std::optional<Vec> ScanMap::nearest(Vec place) {
    std::optional<Vec> found;
    double least = bucket_size_ * bucket_size_ / 4;  // squared
    around(place, [&](const std::vector<Point>& points) {
        for (const Point& point : points) {
            const double squared = (point.at - place).dot(point.at - place);
            if (squared >= least) continue;
            least = squared;
            found = point.at;
        }
    });
    return found;
}

void ScanMap::update(const Pose& motion, const std::vector<Sweep>& sweeps) {
    pose_ = pose_.to_outer(motion);
    const double slip = slip_ * (motion.at.norm() + body_.width() / 2 * std::abs(motion.yaw()));
    doubt_ = {std::hypot(doubt_.shift, slip), std::hypot(doubt_.turn, slip / body_.width())};

    std::vector<const Sweep*> scans;
    surfaces_.clear();
    for (const Sweep& sweep : sweeps) {
        if (!sweep.is_new || !sweep.is_scan() || !sweep.is_level) continue;
        scans.push_back(&sweep);
        const std::vector<SurfacePoint> found = surfaces_in(sweep, 0.06 * body_.width(), range_);
        surfaces_.insert(surfaces_.end(), found.begin(), found.end());
    }
    const Spread doubt{doubt_.shift + 1e-4 * body_.width(), doubt_.turn + 1e-4};
    const ScanMatch match = match_surfaces(surfaces_, pose_, doubt, noise_, [&](Vec place) { return nearest(place); });
    if (match.partners > 8) {  // fewer may all be on one thing that moves
        pose_ = match.pose;
        doubt_ = {0.5 * doubt_.shift, 0.5 * doubt_.turn};
    }
    for (const Sweep* scan : scans) {
        remove_seen_past(*scan);
        add(*scan);
    }
}

/// An echo's noise lies along its beam. So it joins a point that is on the beam, and not just any that is near.
void ScanMap::add(const Sweep& scan) {
    constexpr double heaviest = 60;  // so that a point can still move
    const double most_aside = std::max(0.008 * body_.width(), 0.7 * noise_);
    const double most_along = 4 * noise_;
    const Vec eye = pose_.to_outer(scan.pose.at);
    for (std::size_t beam = 0; beam < scan.ranges.size(); ++beam) {
        const double range = scan.ranges[beam];
        if (!scan.has_echo(beam) || range <= scan.min_range || range > range_) continue;
        const Vec seen = scan.point(beam);
        if (body_.gap_to(seen) < 0) continue;  // the robot itself
        const Vec echo = pose_.to_outer(seen);
        const Vec along = 1 / range * (echo - eye);
        const auto is_on_beam = [&](const Point& point) {
            return std::abs(along.dot(point.at - echo)) < most_along &&
                   std::abs(along.left().dot(point.at - echo)) < most_aside;
        };
        Point* best = nullptr;
        around(echo, [&](std::vector<Point>& points) {
            for (Point& point : points) {
                if (is_on_beam(point) && (best == nullptr || point.weight > best->weight)) best = &point;
            }
        });
        const double weight = 1 / (1 + std::pow(range / (3 * body_.width()), 2));
        if (best == nullptr) {
            Bucket& bucket = buckets_[key_of(echo)];
            bucket.centre = echo;
            bucket.points.push_back({echo, weight});
            continue;
        }
        best->weight = std::min(best->weight + weight, heaviest);
        best->at = best->at + weight / best->weight * (echo - best->at);
        // Much lighter points on the same beam were stray echoes.
        const Point kept = *best;
        around(echo, [&](std::vector<Point>& points) {
            std::erase_if(points, [&](const Point& point) {
                return point.weight < 0.25 * kept.weight && is_on_beam(point) &&
                       (point.at - kept.at).norm() < most_along;
            });
        });
    }
}

void ScanMap::remove_seen_past(const Sweep& scan) {
    for (auto cell = buckets_.begin(); cell != buckets_.end();) {
        auto& [centre, points] = cell->second;
        const double distance = (centre - pose_.at).norm();
        if (distance < 2 * range_) {
            std::erase_if(points,
                          [&](const Point& point) { return scan.sees_past(pose_.to_inner(point.at), 2 * noise_); });
        }
        cell = points.empty() || distance > 4 * range_ ? buckets_.erase(cell) : std::next(cell);
    }
}

std::vector<Vec> ScanMap::points(double reach) const {
    std::vector<Vec> places;
    for (const auto& [key, bucket] : buckets_) {
        if ((bucket.centre - pose_.at).norm() > reach + bucket_size_) continue;
        for (const Point& point : bucket.points) {
            places.push_back(point.at);
        }
    }
    return places;
}

}  // namespace simrob::navigation
