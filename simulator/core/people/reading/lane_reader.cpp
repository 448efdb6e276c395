#include "core/people/reading/lane_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

/// Each corner becomes a quadratic Bézier curve.
std::vector<Vec3> with_round_corners(std::vector<Vec3> corners) {
    constexpr double longest_bend = 6;  // m to each side of the corner
    constexpr int pieces = 24;
    if (corners.size() > 3 && (corners.front() - corners.back()).norm() < lanes_meet) {  // a ring has one more
        corners.front() = (corners[0] + corners[1]) / 2;
        corners.push_back(corners.front());
    }
    std::vector<Vec3> line{corners.front()};
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        const Vec3 back = corners[i - 1] - corners[i];
        const Vec3 on = corners[i + 1] - corners[i];
        const double bend =
            std::min({longest_bend, back.norm() / (i == 1 ? 1 : 2), on.norm() / (i + 2 == corners.size() ? 1 : 2)});
        for (int piece = 0; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            line.emplace_back(corners[i] +
                              bend * (std::pow(1 - share, 2) * back.normalized() + share * share * on.normalized()));
        }
    }
    line.push_back(corners.back());
    return line;
}

void lay_out(Lane& lane, const std::vector<Vec3>& line, double speed) {
    constexpr double usual_spacing = 0.5;        // m
    constexpr double sideways_acceleration = 2;  // m/s^2
    const auto steps = static_cast<std::size_t>(std::ceil(lane.length / usual_spacing));
    double before = 0;
    for (std::size_t step = 0, piece = 0; step <= steps; ++step) {
        const double along = lane.length * static_cast<double>(step) / static_cast<double>(steps);
        for (; piece + 2 < line.size() && before + (line[piece + 1] - line[piece]).norm() < along; ++piece) {
            before += (line[piece + 1] - line[piece]).norm();
        }
        lane.points.emplace_back(line[piece] + (along - before) * (line[piece + 1] - line[piece]).normalized());
    }
    lane.limits.assign(steps + 1, speed);
    for (std::size_t i = 1; i < steps; ++i) {
        const double curvature = (lane.points[i + 1] - 2 * lane.points[i] + lane.points[i - 1]).head<2>().norm() /
                                 std::pow(lane.spacing(), 2);
        lane.limits[i] = std::min(speed, std::max(std::sqrt(sideways_acceleration / (curvature + 1e-9)), 1.5));
    }
}

Lane read_lane(const Value& item, double& length_left) {
    Fields fields(item);
    fields.optional("name");
    fields.optional("points");
    Lane lane{.width = fields.number("width", rule::length.between(1, 10), 3),
              .gives_way = fields.flag("gives_way", false)};
    const double speed = fields.number("speed", rule::speed.between(0.1, 40), 30 / 3.6);
    fields.finish();
    const Value& points = fields.required("points");
    std::vector<Vec3> corners;
    for (const Value& point : points.as_list()) {
        corners.push_back(read_point(point));
        if (corners.size() > 1 && (corners.back() - corners.end()[-2]).head<2>().norm() < 0.1)
            point.fail("this is the same as the point before; remove it");
    }
    if (corners.size() < 2) points.fail_expecting("two or more points, in the direction of driving");
    const std::vector<Vec3> line = with_round_corners(std::move(corners));
    for (std::size_t i = 1; i < line.size(); ++i) {
        lane.length += (line[i] - line[i - 1]).norm();
    }
    length_left -= lane.length;
    if (length_left < 0) points.fail("the lanes are longer than the limit of 100 km in all; check their units");
    lay_out(lane, line, speed);
    return lane;
}

/// A ring's two ends meet, and the two sides of a hairpin bend are a lane's width apart.
bool crosses_itself(const Lane& lane) {
    constexpr std::size_t nearby = 12;  // points
    std::map<std::array<long, 3>, std::size_t> first_in_cube;
    for (std::size_t i = 0; i + nearby < lane.points.size(); ++i) {
        const Vec3& point = lane.points[i];
        for (const double shift : {0.0, 0.5}) {
            const auto line = [&](double coordinate) {
                return 2 * std::lround(coordinate + shift) + (shift > 0 ? 1 : 0);
            };
            if (i > first_in_cube.try_emplace({line(point.x()), line(point.y()), line(point.z())}, i).first->second +
                        nearby)
                return true;
        }
    }
    return false;
}

/// One that ends on another, and does not lead into it, was surely meant to.
void check_ends(const Value& items, std::span<const std::string> names, std::span<const Lane> lanes) {
    constexpr double on_it = 2.2;  // m from its middle
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const Vec3& end = lanes[lane].points.back();
        const Vec3 direction = (end - lanes[lane].points.end()[-2]).normalized();
        for (std::size_t other = 0; other < lanes.size() && lanes[lane].next.empty(); ++other) {
            const LanePoint nearest = nearest_lane_point(lanes, end, {&other, 1});
            const bool is_at_start = nearest.along < on_it;
            const Vec3 point = lanes[other].point_at(is_at_start ? 0 : nearest.along);
            const bool is_oncoming =
                direction.dot((lanes[other].point_at(nearest.along + 1) - point).normalized()) < -0.5;
            if (other == lane || nearest.distance > on_it || nearest.along > lanes[other].length - on_it || is_oncoming)
                continue;
            items.children[lane].fail(
                fmt::format("'{0}' ends on '{1}', and a lane can lead only into the start of another lane. {2} "
                            "({3:.1f}, {4:.1f}), and end '{0}' there",
                            names[lane], names[other],
                            is_at_start ? "That is at" : "Split the second lane into two lanes, which meet at",
                            point.x(), point.y()));
        }
    }
}

}  // namespace

std::vector<std::string> read_lanes(const Value& items, RoadScript& roads) {
    constexpr std::size_t most_lanes = 2000;
    if (items.as_list().empty()) items.fail_expecting("a list of lanes, as in [{points: [[0, 0], [100, 0]]}]");
    if (items.children.size() > most_lanes)
        items.fail(fmt::format("there are more than the limit of {}; use fewer", most_lanes));
    double length_left = 1e5;
    std::vector<std::string> names;
    for (const Value& item : items.children) {
        const std::string name = Fields(item).text("name", fmt::format("lane_{}", names.size()));
        if (std::ranges::count(names, name) > 0) item.fail(fmt::format("two lanes are named '{}'; rename one", name));
        names.push_back(name);
        if (crosses_itself(roads.lanes.emplace_back(read_lane(item, length_left))))
            item.fail("this lane crosses itself, and its drivers would not give way there; make it two lanes");
    }
    for (Lane& lane : roads.lanes) {
        for (std::size_t next = 0; next < roads.lanes.size(); ++next) {
            Lane& other = roads.lanes[next];
            const bool turns_back = (lane.points.back() - lane.points.end()[-2])
                                        .normalized()
                                        .dot((other.points[1] - other.points[0]).normalized()) < -0.5;
            if ((other.points.front() - lane.points.back()).norm() >= lanes_meet || turns_back) continue;
            lane.next.push_back(next);
            other.is_entry = false;
        }
    }
    check_ends(items, names, roads.lanes);
    return names;
}

LanePoint nearest_lane_point(std::span<const Lane> lanes, const Vec3& point, std::span<const std::size_t> among) {
    LanePoint nearest;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        if (!among.empty() && std::ranges::count(among, lane) == 0) continue;
        for (std::size_t i = 0; i < lanes[lane].points.size(); ++i) {
            const double distance = (lanes[lane].points[i] - point).norm() + (i < 2 ? lanes_meet : 0);
            if (distance < nearest.distance) nearest = {lane, static_cast<double>(i) * lanes[lane].spacing(), distance};
        }
    }
    return nearest;
}

}  // namespace simrob::host
