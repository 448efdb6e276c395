#include "tools/batch/trajectory.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/report/plot.hpp"

namespace simrob::host {
namespace {

constexpr const char* object_style = R"(fill="#c9ced6" stroke="#7c8694")";
constexpr const char* wall_style = R"(fill="none" stroke="#39424e" stroke-width="1.3")";
constexpr const char* paint_style = R"(fill="none" stroke="#b3b9c2" stroke-width="5" stroke-linecap="round")";
constexpr const char* start_style = R"(fill="none" stroke="currentColor" stroke-dasharray="3 2")";
constexpr const char* end_style = R"(fill="currentColor" fill-opacity="0.2" stroke="currentColor")";
constexpr const char* track_style = R"(fill="none" stroke="currentColor" stroke-width="1.8")";

Vec3 placed_vertex(const Geom& geom, const Vertex& vertex) {
    const auto& [x, y, z] = vertex.position;
    return geom.pose.to_parent(Vec3(x, y, z).cwiseProduct(geom.mesh_scale));
}

Outline shadow_of(const Geom& geom) {
    if (!geom.mesh) return silhouette_of({geom.shape, geom.pose}, Vec3::UnitX(), Vec3::UnitY());
    Outline points;
    for (const MeshPart& part : geom.mesh->parts) {
        for (const Vertex& vertex : part.vertices) {
            points.emplace_back(placed_vertex(geom, vertex).head<2>());
        }
    }
    return convex_hull_of(points);
}

/// The segments in which a mesh crosses a level plane.
std::vector<Outline> section_of(const Geom& geom, double height, const Eigen::AlignedBox2d& shown) {
    constexpr std::size_t most_segments = 20'000;
    std::vector<Outline> segments;
    for (const MeshPart& part : geom.mesh->parts) {
        for (const auto& triangle : part.triangles) {
            Outline ends;
            for (int edge = 0; edge < 3; ++edge) {
                const Vec3 from = placed_vertex(geom, part.vertices[triangle[edge]]);
                const Vec3 to = placed_vertex(geom, part.vertices[triangle[(edge + 1) % 3]]);
                if ((from.z() < height) == (to.z() < height)) continue;
                ends.emplace_back((from + (to - from) * (height - from.z()) / (to.z() - from.z())).head<2>());
            }
            if (ends.size() == 2 && shown.intersects(Eigen::AlignedBox2d(ends[0]).extend(ends[1])))
                segments.push_back(ends);
            if (segments.size() == most_segments) return segments;
        }
    }
    return segments;
}

/// Fills the canvas, with north up and one scale for both axes.
Plot start_plan(Canvas& canvas, const Vec2& centre, Vec2 size) {
    size.x() = std::max(size.x(), 1.4 * size.y());
    canvas.height = std::round(canvas.width * size.y() / size.x());
    const Vec2 pixels(canvas.width, canvas.height);
    canvas.box({0, 0}, pixels, R"(fill="#f7f8fa" stroke="#d5dae1" stroke-width="2")");
    return {canvas, {centre - size / 2, centre + size / 2}, {Vec2(0, 0), pixels}};
}

void draw_scale_bar(const Plot& view) {
    const double metres = std::pow(10, std::floor(std::log10(view.shown.sizes().x() / 4)));
    const double end = 12 + metres * view.canvas.width / view.shown.sizes().x();
    const double y = view.canvas.height - 11;
    view.canvas.line({{12, y - 5}, {12, y}, {end, y}, {end, y - 5}}, R"(fill="none" stroke="#555")");
    view.canvas.text({end + 6, y}, fmt::format("{:g} m", metres), styles::faint);
}

/// With a point at the front, to show which way it faces.
void draw_footprint(const Plot& view, const char* style, const Bounds& extent, const Pose& pose) {
    const Vec3& least = extent.min();
    const Vec3& most = extent.max();
    const double nose = most.x() - extent.sizes().x() / 4;
    const auto placed = [&](double x, double y) { return Vec2(pose.to_parent({x, y, 0}).head<2>()); };
    view.fill({{placed(least.x(), least.y()), placed(most.x(), least.y()), placed(most.x(), most.y()),
                placed(least.x(), most.y())}},
              style);
    view.line({placed(nose, least.y()), placed(most.x(), extent.center().y()), placed(nose, most.y())}, style);
}

/// What is small is drawn whole, and a street or a building where the robot's wheels would meet it.
void draw_world(const Plot& view, const World& world, const Snapshot& last, const RobotModel& robot, double floor) {
    for (const PaintedLine& line : world.lines) {
        Outline points(line.points.size());
        std::ranges::transform(line.points, points.begin(), [](const Vec3& point) { return Vec2(point.head<2>()); });
        view.line(points, paint_style);
    }
    const double section = floor + 0.06 * robot.extent.max().z();
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        Geom geom = world.objects[i].geom;
        geom.pose = last.objects[i];
        const Bounds bounds = geom.bounds();
        const bool is_in_the_way = bounds.max().z() > section && bounds.min().z() < floor + robot.extent.max().z();
        if (!is_in_the_way || !view.shown.intersects({bounds.min().head<2>(), bounds.max().head<2>()})) continue;
        const bool is_large = geom.mesh && bounds.sizes().head<2>().maxCoeff() > 3 * robot.extent.sizes().maxCoeff();
        is_large ? view.fill(section_of(geom, section, view.shown), wall_style)
                 : view.fill({shadow_of(geom)}, object_style);
    }
}

}  // namespace

std::string trajectory_picture(Simulation& simulation) {
    const Episode& episode = simulation.episode();
    const RobotModel& robot = episode.describe(0);
    const Pose start = simulation.snapshot().robots.front().links.front();
    Outline path{start.position.head<2>()};
    Bounds region(start.position);
    while (!simulation.done()) {
        simulation.tick();
        const Vec3 place = simulation.snapshot().robots.front().links.front().position;
        if ((place.head<2>() - path.back()).norm() > robot.swing_radius / 50) path.emplace_back(place.head<2>());
        region.extend(place);
    }
    const Snapshot last = simulation.snapshot();
    const double margin = std::max(2 * robot.swing_radius, 0.1 * region.sizes().maxCoeff());
    Canvas canvas(540);
    const Plot view = start_plan(canvas, region.center().head<2>(), grown(region, margin).sizes().head<2>());
    draw_world(view, episode.scenario().world, last, robot, start.position.z());
    for (std::size_t other = 1; other < last.robots.size(); ++other) {
        draw_footprint(view, object_style, episode.describe(other).extent, last.robots[other].links.front());
    }
    draw_footprint(view, start_style, robot.extent, start);
    draw_footprint(view, end_style, robot.extent, last.robots.front().links.front());
    view.line(path, track_style);
    draw_scale_bar(view);
    return canvas.as_element("The path from above");
}

}  // namespace simrob::host
