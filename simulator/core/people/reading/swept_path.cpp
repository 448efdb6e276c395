#include "core/people/reading/swept_path.hpp"

#include <algorithm>

#include "core/people/transport/driver.hpp"

namespace simrob::host {
namespace {

/// The unit vector to the left of a lane, at one of its points.
Vec2 left_of(const Lane& lane, std::size_t point) {
    const Vec3 ahead =
        lane.points[std::min(point + 1, lane.points.size() - 1)] - lane.points[point - (point > 0 ? 1 : 0)];
    return Vec2(-ahead.y(), ahead.x()).normalized();
}

class PathSweeper {
public:
    PathSweeper(const RoadScript& roads, std::span<const VehicleScript> vehicles)
        : roads_(roads), largest_(roads.lanes.size(), Vec3::Zero()) {
        for (std::size_t lane = 0; lane < roads.lanes.size(); ++lane) {
            for (const VehicleScript& vehicle : vehicles) {
                if (vehicle.route.empty() || std::ranges::count(vehicle.route, lane) > 0)
                    largest_[lane] = largest_[lane].cwiseMax(vehicle.size);
            }
            const double half_width = largest_[lane].y() / 2;
            spans_.emplace_back(roads.lanes[lane].points.size(), Span{-half_width, half_width});
        }
    }

    /// With its tail on `lane`, by each way on.
    void drive_from(std::size_t lane) {
        constexpr std::size_t most_ways = 64;  // bounds the work where very short lanes fork again and again
        std::vector<std::vector<std::size_t>> ways{{lane}};
        for (std::size_t i = 0; i < std::min(ways.size(), most_ways); ++i) {
            const std::vector<std::size_t> way = ways[i];
            if (!drive_onto_last(way)) continue;
            for (const std::size_t next : roads_.lanes[way.back()].next) {
                ways.emplace_back(way).push_back(next);
            }
        }
    }

    SweptPath path_of(std::size_t index) const {
        const Lane& lane = roads_.lanes[index];
        SweptPath path;
        for (std::size_t point = 0; point < lane.points.size(); ++point) {
            const auto [right, left] = spans_[index][point];
            path.push_back(
                {lane.points[point].head<2>() + (left + right) / 2 * left_of(lane, point), (left - right) / 2});
        }
        return path;
    }

private:
    /// In metres to the left of a lane's middle.
    struct Span {
        double right;
        double left;
    };

    /// With the tail on the first lane and the front on the last. Returns whether the front gets further than that.
    bool drive_onto_last(const std::vector<std::size_t>& way) {
        VehicleScript vehicle{.size = largest_[way.front()]};
        double end = 0;
        for (const std::size_t lane : way) {
            vehicle.size = vehicle.size.cwiseMin(largest_[lane]);
            end += roads_.lanes[lane].length;
        }
        if (vehicle.size.x() == 0) return false;
        const Lane& first = roads_.lanes[way.front()];
        Driver driver{.chance = RandomStream(0, ""), .lanes = way};
        for (std::size_t tail = 0; tail < first.points.size(); ++tail) {
            driver.along = static_cast<double>(tail) * first.spacing() + vehicle.size.x();
            if (driver.along > end) return true;
            if (driver.along >= end - roads_.lanes[way.back()].length) cover(vehicle, driver);
        }
        return false;
    }

    void cover(const VehicleScript& vehicle, const Driver& driver) {
        constexpr int pieces = 20;  // of each side
        const RoadAhead road(roads_, vehicle, driver);
        const Pose pose = road.pose();
        const double length = vehicle.size.x();
        const auto is_in_line = [&](double ahead) { return std::abs(pose.to_local(road.point_at(ahead)).y()) < 0.01; };
        if (is_in_line(0) && is_in_line(-length / 2) && is_in_line(-length)) return;
        for (int piece = 0; piece <= pieces; ++piece) {
            const double ahead = -length * piece / pieces;
            for (const double side : {-0.5, 0.5}) {
                include(pose.to_parent({length / 2 + ahead, side * vehicle.size.y(), 0}), driver.lanes,
                        driver.along + ahead);
            }
        }
    }

    /// At the section in which `point` lies. That is near to `along`, which is from the start of the `way`.
    void include(const Vec3& point, std::span<const std::size_t> way, double along) {
        constexpr int rounds = 3;
        for (int round = 1;; ++round) {
            std::size_t step = 0;
            double within = along;
            for (; step + 1 < way.size() && within > roads_.lanes[way[step]].length; ++step) {
                within -= roads_.lanes[way[step]].length;
            }
            const Lane& lane = roads_.lanes[way[step]];
            const auto index =
                static_cast<std::size_t>(std::lround(std::clamp(within, 0.0, lane.length) / lane.spacing()));
            const Vec2 offset = (point - lane.points[index]).head<2>();
            const Vec2 left = left_of(lane, index);
            along += offset.dot(Vec2(left.y(), -left.x())) / 2;  // only half, or it would swing about in a tight bend
            if (round < rounds) continue;
            Span& span = spans_[way[step]][index];
            span = {std::min(span.right, offset.dot(left)), std::max(span.left, offset.dot(left))};
            return;
        }
    }

    const RoadScript& roads_;
    std::vector<Vec3> largest_;             ///< the size, for each lane
    std::vector<std::vector<Span>> spans_;  ///< for each point of each lane
};

}  // namespace

std::vector<SweptPath> swept_paths(const RoadScript& roads, std::span<const VehicleScript> vehicles) {
    PathSweeper sweeper(roads, vehicles);
    for (std::size_t lane = 0; lane < roads.lanes.size(); ++lane) {
        sweeper.drive_from(lane);
    }
    std::vector<SweptPath> paths(roads.lanes.size());
    for (std::size_t lane = 0; lane < paths.size(); ++lane) {
        paths[lane] = sweeper.path_of(lane);
    }
    return paths;
}

}  // namespace simrob::host
