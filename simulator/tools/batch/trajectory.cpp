#include "tools/batch/trajectory.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include <algorithm>

#include "core/model/report_shapes.hpp"
#include "runtime/control/control_loop.hpp"
#include "tools/report/plot.hpp"

namespace simrob::host {
namespace {

constexpr const char* object_style = R"(fill="#c9ced6" stroke="#7c8694")";
constexpr const char* wall_style = R"(fill="none" stroke="#39424e" stroke-width="1.3")";
constexpr const char* paint_style = R"(fill="none" stroke="#b3b9c2" stroke-width="5" stroke-linecap="round")";
constexpr const char* start_style = R"(fill="none" stroke="currentColor" stroke-dasharray="3 2")";
constexpr const char* end_style = R"(fill="currentColor" fill-opacity="0.2" stroke="currentColor")";
constexpr const char* track_style = R"(fill="none" stroke="currentColor" stroke-width="1.8")";
constexpr const char* load_style = R"(fill="#f0c070" stroke="#a06a10")";
constexpr const char* target_style = R"(fill="#009e73" fill-opacity="0.12" stroke="#009e73" stroke-width="1.4")";
constexpr const char* belief_style = R"(fill="none" stroke="#0072b2" stroke-width="1.3" stroke-dasharray="4 3")";
constexpr const char* drawing_style = R"(fill="none" stroke="#8a4fbf" stroke-width="1.3")";
constexpr const char* particle_style = R"(fill="#8a4fbf" fill-opacity="0.6")";
constexpr const char* free_style = R"(fill="#56b4e9" fill-opacity="0.22")";
constexpr const char* occupied_style = R"(fill="#b0189b" fill-opacity="0.8")";
constexpr const char* touch_style = R"(fill="#e3001b" stroke="#fff" stroke-width="1.5")";

Outline from_above(const auto& points) {
    Outline flat(points.size());
    std::ranges::transform(points, flat.begin(), [](const Vec3& point) { return Vec2(point.head<2>()); });
    return flat;
}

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
        view.line(from_above(line.points), paint_style);
    }
    const double section = floor + 0.06 * robot.extent.max().z();
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        Geom geom = world.objects[i].geom;
        geom.pose = last.objects[i];
        const Bounds bounds = geom.bounds();
        const bool is_in_the_way = (bounds.max().z() > section || world.objects[i].mass > 0) &&
                                   bounds.min().z() < floor + robot.extent.max().z();
        if (!is_in_the_way || !view.shown.intersects({bounds.min().head<2>(), bounds.max().head<2>()})) continue;
        const bool is_large = geom.mesh && bounds.sizes().head<2>().maxCoeff() > 3 * robot.extent.sizes().maxCoeff();
        is_large ? view.fill(section_of(geom, section, view.shown), wall_style)
                 : view.fill({shadow_of(geom)}, world.objects[i].mass > 0 ? load_style : object_style);
    }
}

void draw_grid(const Plot& view, const ReportedGrid& grid, const ReportFrames& frames) {
    std::array<std::vector<Outline>, 2> strips;
    for (const auto& [corners, is_occupied] : strips_of(grid, frames)) {
        strips.at(is_occupied ? 1 : 0).push_back(from_above(corners));
    }
    view.fill(strips[0], free_style);
    view.fill(strips[1], occupied_style);
}

void draw_drawing(const Plot& view, const Drawing& drawing, const ReportFrames& frames) {
    if (drawing.content == Drawing::Content::ellipses) {
        for (const std::vector<Vec3>& outline : ellipses_of(drawing, frames)) {
            view.line(from_above(outline), drawing_style);
        }
        return;
    }
    constexpr std::size_t most = 2000;
    const Pose frame = frames.pose_of(drawing.frame, true);
    Outline places;
    for (std::size_t i = 0; i < drawing.points.size(); i += 1 + drawing.points.size() / most) {
        places.emplace_back(frame.to_parent({drawing.points[i][0], drawing.points[i][1], 0}).head<2>());
        if (!drawing.joined && view.shown.contains(places.back()))
            view.canvas.disc(view.pixel(places.back()), 1.3, particle_style);
    }
    if (drawing.joined) view.line(places, drawing_style);
}

void draw_targets(const Plot& view, const std::vector<Target>& targets) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const Vec2 centre = view.pixel(targets[i].centre);
        const double radius = std::max(targets[i].radius * view.canvas.width / view.shown.sizes().x(), 3.0);
        view.canvas.disc(centre, radius, target_style);
        const auto earlier = std::ranges::count(std::span(targets).first(i), targets[i].centre, &Target::centre);
        if (targets.size() > 1)
            view.canvas.text(centre + Vec2(radius + 2 + 14.0 * static_cast<double>(earlier), -radius),
                             std::to_string(i + 1), styles::faint);
    }
}

}  // namespace

Trajectory::Trajectory(const Simulation& simulation)
    : simulation_(simulation),
      start_(simulation.episode().vehicle(0).pose),
      path_{start_.position.head<2>()},
      region_(start_.position) {}

void Trajectory::follow() {
    const Episode& episode = simulation_.episode();
    const Vec3& place = episode.vehicle(0).pose.position;
    region_.extend(place);
    if ((place.head<2>() - path_.back()).norm() <= episode.describe(0).swing_radius / 50) return;
    path_.emplace_back(place.head<2>());
    const std::vector<ReportedValue>& values = simulation_.control().slot(0).report.values;
    const auto x = std::ranges::find(values, "x", &ReportedValue::name);
    const auto y = std::ranges::find(values, "y", &ReportedValue::name);
    if (x != values.end() && y != values.end() && std::isfinite(x->value + y->value))
        believed_path_.emplace_back(x->value, y->value);
}

Canvas Trajectory::draw(double width, std::vector<LegendEntry>& legend) const {
    const Episode& episode = simulation_.episode();
    const World& world = episode.scenario().world;
    const RobotModel& robot = episode.describe(0);
    const Snapshot last = simulation_.snapshot();
    const RobotSnapshot& own = last.robots.front();
    const Polymorphic<Task>& task = episode.state().robots.front().task;
    const std::vector<Target> targets = task ? task->targets() : std::vector<Target>();
    Bounds region = region_;
    for (const Target& target : targets) {
        region.extend(grown(Bounds(Vec3(target.centre.x(), target.centre.y(), start_.position.z())), target.radius));
    }
    const Bounds whole = world.bounds();
    const bool is_small =
        !whole.isEmpty() && whole.sizes().maxCoeff() < std::max(30 * robot.swing_radius, 2 * region.sizes().maxCoeff());
    if (own.report.grid || is_small) region.extend(whole);
    // A belief that has gone far astray runs along the picture's edge.
    const Bounds widest = grown(region, 0.3 * region.sizes().maxCoeff() + robot.swing_radius);
    Outline believed = believed_path_;
    for (Vec2& place : believed) {
        place = place.cwiseMax(widest.min().head<2>()).cwiseMin(widest.max().head<2>());
        region.extend(Vec3(place.x(), place.y(), start_.position.z()));
    }
    const double margin =
        is_small ? robot.swing_radius : std::max(2 * robot.swing_radius, 0.1 * region.sizes().maxCoeff());
    Canvas canvas(width);
    const Plot view = start_plan(canvas, region.center().head<2>(), grown(region, margin).sizes().head<2>());

    const ReportFrames frames{own.links.front(), {start_.position, rotation_from(start_.yaw())}};
    draw_world(view, world, last, robot, start_.position.z());
    if (own.report.grid) draw_grid(view, *own.report.grid, frames);
    draw_targets(view, targets);
    for (std::size_t other = 1; other < last.robots.size(); ++other) {
        draw_footprint(view, object_style, episode.describe(other).extent, last.robots[other].links.front());
    }
    draw_footprint(view, start_style, robot.extent, start_);
    draw_footprint(view, end_style, robot.extent, own.links.front());
    view.line(path_, track_style);
    view.line(believed, belief_style);
    for (const Drawing& drawing : own.report.drawings) {
        draw_drawing(view, drawing, frames);
    }
    if (own.last_touch) canvas.disc(view.pixel(own.last_touch->point.head<2>()), 4.5, touch_style);
    draw_scale_bar(view);

    legend = {{start_style, "start"}, {track_style, "true path", true}, {end_style, "end"}};
    const auto explain = [&](bool is_shown, const LegendEntry& entry) {
        if (is_shown) legend.push_back(entry);
    };
    explain(!targets.empty(), {target_style, "goal"});
    explain(own.last_touch.has_value(), {touch_style, "last contact"});
    explain(std::ranges::any_of(world.objects, [](const Object& object) { return object.mass > 0; }),
            {load_style, "loose object"});
    explain(!believed.empty(), {belief_style, "reported x and y", true});
    explain(!own.report.drawings.empty(), {drawing_style, "last drawings", true});
    explain(own.report.grid != nullptr, {free_style, "reported free"});
    explain(own.report.grid != nullptr, {occupied_style, "reported occupied"});
    return canvas;
}

std::string Trajectory::as_element() const {
    std::vector<LegendEntry> unused;
    return draw(540, unused).as_element("The path from above");
}

std::string Trajectory::as_file(const std::string& title, const std::string& caption) const {
    constexpr double width = 720;
    Canvas page(width + 2 * Canvas::margin);
    page.add_text(title, styles::heading);
    std::istringstream words(caption);
    std::string line;
    for (std::string word; words >> word; line += word + " ") {
        if (!line.empty() && text_width(line + word) > width) page.add_text(std::exchange(line, {}));
    }
    page.add_text(line);
    page.height += 10;
    std::vector<LegendEntry> legend;
    page.add_panels({draw(width, legend)});
    page.add_legend(legend);
    page.height += 10;
    return page.as_file(title);
}

std::string trajectory_picture(Simulation& simulation) {
    Trajectory trajectory(simulation);
    while (!simulation.done()) {
        simulation.tick();
        trajectory.follow();
    }
    return trajectory.as_element();
}

}  // namespace simrob::host
