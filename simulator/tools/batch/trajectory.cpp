#include "tools/batch/trajectory.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <set>
#include <utility>

namespace simrob::host {
namespace {

using Outline = std::vector<Vec2>;

/// By Andrew's monotone chain.
Outline hull_around(Outline points) {
    std::ranges::sort(points, {}, [](const Vec2& point) { return std::pair(point.x(), point.y()); });
    Outline hull;
    for (int side = 0; side < 2 && !points.empty(); ++side, std::ranges::reverse(points)) {
        const std::size_t fixed = hull.size();
        for (const Vec2& point : points) {
            for (; hull.size() >= fixed + 2; hull.pop_back()) {
                const Vec2 before = hull.back() - hull[hull.size() - 2];
                const Vec2 after = point - hull.back();
                if (before.x() * after.y() > before.y() * after.x()) break;
            }
            hull.push_back(point);
        }
        hull.pop_back();
    }
    return hull;
}

Vec3 placed_vertex(const Geom& figure, const Vertex& vertex) {
    const auto& [x, y, z] = vertex.position;
    return figure.pose.to_parent(Vec3(x, y, z).cwiseProduct(figure.mesh_scale));
}

Outline shadow_of(const Geom& figure) {
    Outline points;
    if (figure.mesh) {
        for (const MeshPart& part : figure.mesh->parts) {
            for (const Vertex& vertex : part.vertices) {
                points.emplace_back(placed_vertex(figure, vertex).head<2>());
            }
        }
        return hull_around(points);
    }
    const Shape& shape = figure.shape;
    const bool is_box = shape.kind == Shape::Kind::box;
    const int corners = is_box ? 4 : 24;
    for (int corner = 0; corner < 2 * corners; ++corner) {
        const double angle = (corner + 0.5) * 2 * pi / corners;
        const double reach = is_box ? std::sqrt(2.0) : 1;
        Vec3 point = Vec3(reach * std::cos(angle), reach * std::sin(angle), corner < corners ? 1 : -1)
                         .cwiseProduct(shape.half_size);
        point = shape.kind == Shape::Kind::sphere ? figure.pose.position + point : figure.pose.to_parent(point);
        points.emplace_back(point.head<2>());
    }
    return hull_around(points);
}

/// North is up. Its units are pixels.
class PlanView {
public:
    explicit PlanView(const Bounds& region) : region_(region) {
        const Vec3 size = region_.sizes();
        const double least_width = 1.4 * size.y();
        region_.extend(region_.center() + Vec3(least_width / 2, 0, 0))
            .extend(region_.center() - Vec3(least_width / 2, 0, 0));
        scale_ = width / region_.sizes().x();
    }

    void draw(const char* style, const Outline& points, bool is_closed) {
        std::string path;
        std::string last;
        for (const Vec2& point : points) {
            const std::string place = pixel(point);
            if (std::exchange(last, place) != place) path += (path.empty() ? "M" : "L") + place;
        }
        svg_ += fmt::format(R"(<path class="{}" d="{}{}"/>)", style, path, is_closed && !path.empty() ? "Z" : "");
    }

    /// Where the mesh crosses a level plane.
    void draw_section(const Geom& figure, double height) {
        std::set<std::string> strokes;
        for (const MeshPart& part : figure.mesh->parts) {
            for (const auto& triangle : part.triangles) {
                Outline ends;
                for (int edge = 0; edge < 3; ++edge) {
                    const Vec3 from = placed_vertex(figure, part.vertices[triangle[edge]]);
                    const Vec3 to = placed_vertex(figure, part.vertices[triangle[(edge + 1) % 3]]);
                    if ((from.z() < height) == (to.z() < height)) continue;
                    ends.emplace_back((from + (to - from) * (height - from.z()) / (to.z() - from.z())).head<2>());
                }
                constexpr std::size_t most_strokes = 20'000;
                if (ends.size() != 2 || strokes.size() >= most_strokes ||
                    !shows(ends[0].cwiseMin(ends[1]), ends[0].cwiseMax(ends[1])))
                    continue;
                strokes.insert("M" + pixel(ends[0]) + "L" + pixel(ends[1]));
            }
        }
        svg_ += fmt::format(R"(<path class="wall" d="{}"/>)", fmt::join(strokes, ""));
    }

    bool shows(const Vec2& least, const Vec2& most) const {
        return (least.array() <= region_.max().head<2>().array()).all() &&
               (most.array() >= region_.min().head<2>().array()).all();
    }

    std::string finish() const {
        const double height = scale_ * region_.sizes().y();
        const double bar = std::pow(10, std::floor(std::log10(region_.sizes().x() / 4)));  // m
        return fmt::format(
            R"(<svg class="plan" viewBox="0 0 {} {:.0f}" role="img" aria-label="The path from above">{})"
            R"(<path class="scale" d="M12 {:.0f}v5h{:.1f}v-5"/><text x="{:.1f}" y="{:.0f}">{:g} m</text></svg>)",
            width, height, svg_, height - 16, scale_ * bar, 18 + scale_ * bar, height - 10, bar);
    }

private:
    static constexpr double width = 540;

    std::string pixel(const Vec2& point) const {
        return fmt::format("{:.1f} {:.1f}", scale_ * (point.x() - region_.min().x()),
                           scale_ * (region_.max().y() - point.y()));
    }

    Bounds region_;
    double scale_ = 1;  ///< pixels to a metre
    std::string svg_;
};

/// With a point at the front, to show which way it faces.
void draw_footprint(PlanView& view, const char* style, const Bounds& extent, const Pose& pose) {
    const Vec3& least = extent.min();
    const Vec3& most = extent.max();
    const double nose = most.x() - extent.sizes().x() / 4;
    const auto placed = [&](double x, double y) { return Vec2(pose.to_parent({x, y, 0}).head<2>()); };
    view.draw(style,
              {placed(least.x(), least.y()), placed(most.x(), least.y()), placed(most.x(), most.y()),
               placed(least.x(), most.y())},
              true);
    view.draw(style, {placed(nose, least.y()), placed(most.x(), extent.center().y()), placed(nose, most.y())}, false);
}

/// What is small is drawn whole, and a street or a building where the robot's wheels would meet it.
void draw_world(PlanView& view, const World& world, const Snapshot& last, const RobotModel& robot, double floor) {
    for (const PaintedLine& line : world.lines) {
        Outline points(line.points.size());
        std::ranges::transform(line.points, points.begin(), [](const Vec3& point) { return Vec2(point.head<2>()); });
        view.draw("paint", points, false);
    }
    const double section = floor + 0.06 * robot.extent.max().z();
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        Geom figure = world.objects[i].geom;
        figure.pose = last.objects[i];
        const Bounds bounds = figure.bounds();
        const bool is_in_the_way = bounds.max().z() > section && bounds.min().z() < floor + robot.extent.max().z();
        if (!is_in_the_way || !view.shows(bounds.min().head<2>(), bounds.max().head<2>())) continue;
        const bool is_large = figure.mesh && bounds.sizes().head<2>().maxCoeff() > 3 * robot.extent.sizes().maxCoeff();
        is_large ? view.draw_section(figure, section) : view.draw("object", shadow_of(figure), true);
    }
}

}  // namespace

std::string trajectory_picture(Simulation& simulation) {
    const Episode& episode = simulation.episode();
    const RobotModel& robot = episode.describe(0);
    const Pose start = simulation.snapshot().robots.front().links.front();
    Outline path{start.position.head<2>()};
    Bounds region(start.position);
    while (!simulation.ended()) {
        simulation.tick();
        const Vec3 place = simulation.snapshot().robots.front().links.front().position;
        if ((place.head<2>() - path.back()).norm() > robot.swing_radius / 50) path.emplace_back(place.head<2>());
        region.extend(place);
    }
    const Snapshot last = simulation.snapshot();
    const Vec3 margin = Vec3::Constant(std::max(2 * robot.swing_radius, 0.1 * region.sizes().maxCoeff()));
    PlanView view(Bounds(region.min() - margin, region.max() + margin));
    draw_world(view, episode.scenario().world, last, robot, start.position.z());
    for (std::size_t other = 1; other < last.robots.size(); ++other) {
        draw_footprint(view, "object", episode.describe(other).extent, last.robots[other].links.front());
    }
    draw_footprint(view, "start", robot.extent, start);
    draw_footprint(view, "end", robot.extent, last.robots.front().links.front());
    view.draw("track", path, false);
    return view.finish();
}

}  // namespace simrob::host
