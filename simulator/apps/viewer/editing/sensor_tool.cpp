#include "apps/viewer/editing/sensor_tool.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host::viewer {
namespace {

const RobotModel& chosen_model(const ToolContext& site) {
    return *site.situation.robots[site.robot];
}

const Pose& link_pose(const ToolContext& site, std::size_t link) {
    return site.situation.now.robots[site.robot].links[link];
}

Pose mount_of(const ToolContext& site, const SensorSpec& sensor) {
    return link_pose(site, sensor.link) * sensor.pose;
}

Vec3 aiming_handle(const ToolContext& site, const SensorSpec& sensor) {
    return mount_of(site, sensor).to_parent({0.35 * chosen_model(site).extent.sizes().maxCoeff(), 0, 0});
}

/// Where a line first meets the body's shapes. All is in the world's frame.
std::optional<Vec3> on_body(const ToolContext& site, const Vec3& from, const Vec3& to) {
    double free = 1;
    for (const PlacedShape& part : chosen_model(site).links.front().shapes) {
        free = std::min(free, free_fraction(from, to, {part.shape, link_pose(site, 0) * part.pose}));
    }
    return free < 1 ? std::optional<Vec3>(from + free * (to - from)) : std::nullopt;
}

/// To a millimetre, as one would be mounted.
Vec3 measurable(const Vec3& point) {
    return (point * 1000).array().round() / 1000;
}

}  // namespace

bool is_placeable(const SensorSpec& sensor) {
    return sensor.name != "odometry" && sensor.kind != "encoder" && !sensor.is_feedback();
}

const SensorSpec* SensorTool::picked(const ToolContext& site) const {
    if (site.situation.robots.empty()) return nullptr;
    const std::vector<SensorSpec>& sensors = chosen_model(site).sensors;
    const auto found = std::ranges::find(sensors, picked_, &SensorSpec::name);
    return found != sensors.end() ? &*found : nullptr;
}

Tool::Press SensorTool::press(const Pointer& pointer, const ToolContext& site) {
    if (site.situation.robots.empty()) return {};
    const SensorSpec* current = picked(site);
    double least_gap = current != nullptr ? pointer.gap_to(aiming_handle(site, *current)) : infinity;
    is_aiming_ = least_gap <= pointer.reach;
    for (const SensorSpec& sensor : chosen_model(site).sensors) {
        // Of two in one place, the one that is picked already is meant.
        const double gap = pointer.gap_to(mount_of(site, sensor).position) * (&sensor == current ? 0.5 : 1);
        if (!is_placeable(sensor) || gap > pointer.reach || gap >= least_gap) continue;
        least_gap = gap;
        picked_ = sensor.name;
        is_aiming_ = false;
    }
    return {least_gap <= pointer.reach};
}

std::optional<Edit> SensorTool::drag(const Pointer& pointer, const ToolContext& site) {
    const SensorSpec* sensor = picked(site);
    if (sensor == nullptr) return std::nullopt;
    const std::optional<Vec3> point = is_aiming_ ? pointer.on_level(aiming_handle(site, *sensor).z())
                                                 : on_body(site, pointer.eye(), pointer.far_end());
    if (!point) return std::nullopt;
    const Vec3 on_link = link_pose(site, sensor->link).to_local(*point);
    Pose pose = sensor->pose;
    if (is_aiming_) {
        const double yaw = std::atan2(on_link.y() - pose.position.y(), on_link.x() - pose.position.x());
        pose.rotation = rotation_from(std::round(yaw / degree) * degree, pose.pitch(), pose.roll());
    } else {
        pose.position = measurable(on_link);
    }
    return edit::PlaceSensor{chosen_model(site).name, picked_, pose};
}

Edit SensorTool::addition(const std::string& preset, const ToolContext& site) {
    const RobotModel& model = chosen_model(site);
    picked_ = first_free(preset + "_", [&](const std::string& name) {
        return std::ranges::count(model.sensors, name, &SensorSpec::name) > 0;
    });
    const Bounds hull = model.links.front().shapes.front().bounds();
    const Vec3 front(hull.max().x(), hull.center().y(), std::lerp(hull.min().z(), hull.max().z(), 0.85));
    return edit::AddSensor{model.name, picked_, preset, {measurable(front)}};
}

std::optional<Edit> SensorTool::removal(const ToolContext& site) {
    if (picked(site) == nullptr) return std::nullopt;
    return edit::RemoveSensor{chosen_model(site).name, picked_};
}

bool SensorTool::cancel() {
    return !std::exchange(picked_, {}).empty();
}

void SensorTool::sketch(Sketch& sketch, const ToolContext& site) const {
    if (site.situation.robots.empty()) return;
    for (const PlacedShape& part : chosen_model(site).links.front().shapes) {
        sketch.outline(PlacedShape{part.shape}.bounds(), link_pose(site, 0) * part.pose, {{1, 1, 1}, 0.45}, 1.2);
    }
    constexpr Colour blue{0.35F, 0.82F, 1};
    sketch.label("Drag to move a sensor", blue);
    for (const SensorSpec& sensor : chosen_model(site).sensors) {
        if (is_placeable(sensor)) sketch_handle(sketch, mount_of(site, sensor).position, blue, 9);
    }
    if (const SensorSpec* sensor = picked(site)) {
        const Vec3 place = mount_of(site, *sensor).position;
        sketch.line({place, {picked_colour}}, {aiming_handle(site, *sensor), {picked_colour}}, 2);
        sketch.label("Drag to aim the sensor", {1, 1, 1});
        sketch_handle(sketch, place, picked_colour);
        sketch_handle(sketch, aiming_handle(site, *sensor), {1, 1, 1}, 11);
    }
}

void sketch_coverage(Sketch& sketch, const CoverageMap& map, const Pose& pose) {
    const auto fill = [&](const std::vector<Vec2>& cells, const Ink& ink, std::string_view meaning) {
        sketch.label(meaning, ink.colour, LegendEntry::Symbol::area);
        // Neighbours in a row are one strip.
        for (std::size_t first = 0, last = 0; first < cells.size(); first = ++last) {
            while (last + 1 < cells.size() && (cells[last + 1] - cells[last] - Vec2(map.cell, 0)).norm() < map.cell / 2)
                ++last;
            const auto corner = [&](std::size_t cell, double x, double y) {
                return InkedPoint{
                    pose.to_parent({cells[cell].x() + x * map.cell, cells[cell].y() + y * map.cell, 0.1 * map.cell}),
                    ink};
            };
            sketch.triangle(corner(first, -0.5, -0.5), corner(last, 0.5, -0.5), corner(last, 0.5, 0.5));
            sketch.triangle(corner(first, -0.5, -0.5), corner(last, 0.5, 0.5), corner(first, -0.5, 0.5));
        }
    };
    fill(map.seen, {{0.15F, 0.85F, 0.4F}, 0.5}, "A pole here is seen");
    fill(map.blind, {{0.45F, 0.05F, 0.1F}, 0.28}, "A pole here is missed");
}

}  // namespace simrob::host::viewer
