#include "apps/viewer/overlays.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace simrob::host::viewer {
namespace {

constexpr Colour sonar_colour{0.15F, 0.8F, 1};
constexpr Colour ray_colour{1, 0.22F, 0.18F};
constexpr Colour too_close_colour{1, 0.75F, 0.1F};

/// How far a beam that met nothing is drawn: enough to show where it points.
double stub_length(const SensorSpec& sensor, const RobotModel& model) {
    return std::min(sensor.max_range, 0.4 * model.extent.sizes().maxCoeff());
}

/// A ring of sonars is drawn fainter than a few are, or it would fog the picture.
double sonar_boldness(const RobotModel& model) {
    const auto sonars = std::ranges::count(model.sensors, "sonar", &SensorSpec::kind);
    return std::min(5 / static_cast<double>(sonars), 1.0);
}

/// A cone along the x axis of `apex`, whose sides are `range` long. Its ink changes from the apex to the rim.
struct Cone {
    static constexpr int sides = 24;

    Pose apex;
    double half_angle;
    double range;

    /// On the sphere that closes it; `spread` is 0 on the axis and 1 on the rim.
    Vec3 on_cap(int side, double spread = 1) const {
        const double around = 2 * pi * side / sides;
        const double radius = std::sin(spread * half_angle);
        const Vec3 direction(std::cos(spread * half_angle), radius * std::cos(around), radius * std::sin(around));
        return apex.to_parent(range * direction);
    }

    void sketch_sides(Sketch& sketch, const Ink& at_apex, const Ink& at_rim) const {
        for (int side = 0; side < sides; ++side) {
            sketch.triangle({apex.position, at_apex}, {on_cap(side), at_rim}, {on_cap(side + 1), at_rim});
        }
    }

    void sketch_cap(Sketch& sketch, const Ink& ink, const Ink& of_rim) const {
        for (int side = 0; side < sides; ++side) {
            const InkedPoint rim{on_cap(side), ink};
            const InkedPoint next_rim{on_cap(side + 1), ink};
            const InkedPoint inner{on_cap(side, 0.5), ink};
            const InkedPoint next_inner{on_cap(side + 1, 0.5), ink};
            sketch.triangle({on_cap(side, 0), ink}, inner, next_inner);
            sketch.triangle(inner, rim, next_rim);
            sketch.triangle(inner, next_rim, next_inner);
            sketch.line({rim.position, of_rim}, {next_rim.position, of_rim}, 1.4);
        }
    }
};

void sketch_sonar(Sketch& sketch, const SensorSpec& sensor, const Pose& mount, double range, double stub,
                  double boldness) {
    if (std::isfinite(range)) {
        // A far echo's cone covers much of the picture and matters least, so it is the faintest.
        const double weight = boldness * std::clamp(4 * stub / range, 0.3, 1.0);
        const Cone cone{mount, sensor.field_of_view / 2, range};
        cone.sketch_sides(sketch, {sonar_colour, 0.34 * boldness}, {sonar_colour, 0.07 * weight});
        cone.sketch_cap(sketch, {sonar_colour, 0.12 * weight}, {sonar_colour, 0.7 * weight});
    } else if (range > 0) {
        Cone{mount, sensor.field_of_view / 2, stub}.sketch_sides(sketch, {sonar_colour, 0.2 * boldness},
                                                                 {sonar_colour, 0});
    }
}

/// At the reading's distance: towards where the echo came from, or along the axis if that is unknown.
void sketch_echo(Sketch& sketch, const Pose& mount, const Pose& sampled_from, double range,
                 const std::optional<Vec3>& echo) {
    if (!std::isfinite(range)) return;
    const Vec3 direction = echo ? Vec3((*echo - sampled_from.position).normalized()) : sampled_from.rotation.col(0);
    const Vec3 point = sampled_from.position + range * direction;
    if (echo) sketch.line({mount.position, {sonar_colour, 0.15}}, {point, {sonar_colour, 0.8}}, 1.4);
    sketch.dot({point, {{0.02F, 0.25F, 0.45F}, echo ? 1 : 0.5}}, 11);
    sketch.dot({point, {{0.85F, 0.98F, 1}, echo ? 1 : 0.5}}, 7);
}

Vec3 along_beam(const SensorSpec& sensor, std::size_t beam, double range) {
    return range * sensor.direction(beam);
}

void sketch_rays(Sketch& sketch, const SensorSpec& sensor, const Pose& mount, const Pose& sampled_from,
                 const std::vector<double>& ranges, double stub) {
    for (std::size_t beam = 0; beam < ranges.size(); ++beam) {
        if (std::isfinite(ranges[beam])) {
            const InkedPoint hit{sampled_from.to_parent(along_beam(sensor, beam, ranges[beam])), {ray_colour, 0.9}};
            sketch.line({mount.position, {ray_colour, 0.6}}, hit, 1.8);
            sketch.dot(hit, 8);
        } else if (ranges[beam] > 0) {
            const Vec3 end = mount.to_parent(along_beam(sensor, beam, 2 * stub));
            sketch.line({mount.position, {ray_colour, 0.5}}, {end, {ray_colour, 0}}, 1.8);
        }
    }
}

/// A dot for each hit, and a faint line for a few of the beams. The area between them stays clear: filled in, it would
/// tint all that a long scan covers.
void sketch_scan(Sketch& sketch, const SensorSpec& sensor, const Pose& mount, const Pose& sampled_from,
                 const std::vector<double>& ranges, double stub) {
    constexpr std::size_t most_lines = 24;
    const std::size_t line_every = (ranges.size() + most_lines - 1) / most_lines;
    for (std::size_t beam = 0; beam < ranges.size(); ++beam) {
        const bool has_hit = std::isfinite(ranges[beam]);
        if (has_hit)
            sketch.dot({sampled_from.to_parent(along_beam(sensor, beam, ranges[beam])), {ray_colour, 0.95}}, 4);
        if (beam % line_every != 0 || !(ranges[beam] > 0)) continue;
        const Vec3 end = has_hit ? sampled_from.to_parent(along_beam(sensor, beam, ranges[beam]))
                                 : mount.to_parent(along_beam(sensor, beam, 2 * stub));
        sketch.line({mount.position, {ray_colour, 0.3}}, {end, {ray_colour, has_hit ? 0.1 : 0}}, 1);
    }
}

}  // namespace

void sketch_beams(Sketch& sketch, const RobotModel& model, const RobotSnapshot& robot) {
    for (std::size_t i = 0; i < std::min(model.sensors.size(), robot.readings.size()); ++i) {
        const SensorSpec& sensor = model.sensors[i];
        const std::vector<double>& ranges = robot.readings[i].values;
        if (!sensor.measures_range() || ranges.empty()) continue;
        const Pose mount = robot.links[sensor.link] * sensor.pose;
        const Pose& sampled_from = i < robot.sampled_from.size() ? robot.sampled_from[i] : mount;
        const double stub = stub_length(sensor, model);

        constexpr std::size_t most_single_rays = 16;
        if (sensor.kind == "sonar") {
            sketch.label("Sonar reading", sonar_colour, LegendEntry::Symbol::area);
            sketch_sonar(sketch, sensor, mount, ranges.front(), stub, sonar_boldness(model));
            const std::optional<Vec3> echo = i < robot.echoes.size() ? robot.echoes[i] : std::nullopt;
            sketch_echo(sketch, mount, sampled_from, ranges.front(), echo);
        } else if (ranges.size() <= most_single_rays) {
            sketch.label(sensor.kind == "infrared" ? "Infrared reading" : "Range reading", ray_colour,
                         LegendEntry::Symbol::line);
            sketch_rays(sketch, sensor, mount, sampled_from, ranges, stub);
        } else {
            sketch.label("Laser reading", ray_colour);
            sketch_scan(sketch, sensor, mount, sampled_from, ranges, stub);
        }
        if (std::ranges::find(ranges, -infinity) == ranges.end()) continue;
        sketch.label("Too close to measure", too_close_colour);
        sketch.dot({mount.position, {too_close_colour}}, 10);
    }
}

void sketch_trails(Sketch& sketch, const std::vector<TrailPoint>& trail, const RobotSnapshot& robot, double time) {
    const Ink truth{true_trail_colour, 0.85};
    const Ink odometry{odometry_trail_colour, 0.9};
    const Vec3 lift(0, 0, 0.002);  // over paint
    if (!robot.is_real) sketch.label("True path", truth.colour, LegendEntry::Symbol::line);
    sketch.label("Path by odometry", odometry.colour, LegendEntry::Symbol::line);
    std::size_t i = 1;
    for (; i < trail.size() && trail[i].time <= time; ++i) {
        sketch.line({trail[i - 1].odometry + lift, odometry}, {trail[i].odometry + lift, odometry}, 2.5);
        if (!robot.is_real) sketch.line({trail[i - 1].truth + lift, truth}, {trail[i].truth + lift, truth}, 2);
    }
    if (i > 1) sketch.dot({trail[i - 1].odometry + lift, odometry}, 8);
}

void sketch_contacts(Sketch& sketch, const std::vector<Bookmark>& bookmarks, const RobotSnapshot& robot, double time) {
    const auto mark = [&](const Vec3& point, double diameter) {
        constexpr Colour red{0.9F, 0.08F, 0.1F};
        sketch.label("Contact", red, LegendEntry::Symbol::rimmed_dot);
        sketch.dot({point, {{1, 1, 1}}}, diameter + 4);
        sketch.dot({point, {red}}, diameter);
    };
    for (const Bookmark& bookmark : bookmarks) {
        if (bookmark.point && bookmark.time <= time) mark(*bookmark.point, 9);
    }
    constexpr double ongoing = 0.5;  // s
    if (robot.last_touch && time - robot.last_touch->time < ongoing) mark(robot.last_touch->point, 18);
}

void sketch_shade(Sketch& sketch, const Bounds& extent, const Pose& pose) {
    const auto corner = [&](int index, double spread, double opacity) {
        const Vec3 side(index % 4 < 2 ? 1 : -1, (index + 1) % 4 < 2 ? 1 : -1, 0);
        Vec3 point = extent.center() + spread * extent.sizes().cwiseProduct(side);
        point.z() = 0.004 * extent.sizes().maxCoeff();
        return InkedPoint{pose.to_parent(point), {{0, 0, 0.05F}, opacity}};
    };
    constexpr double depth = 0.4;
    for (int i = 0; i < 4; ++i) {
        sketch.triangle(corner(i, 0, depth), corner(i, 0.42, depth), corner(i + 1, 0.42, depth));
        sketch.triangle(corner(i, 0.42, depth), corner(i, 0.58, 0), corner(i + 1, 0.58, 0));
        sketch.triangle(corner(i, 0.42, depth), corner(i + 1, 0.58, 0), corner(i + 1, 0.42, depth));
    }
}

}  // namespace simrob::host::viewer
