#include "io/urdf/drive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/robot.hpp"

namespace simrob::host {
namespace {

/// The stricter of two limits, where 0 is none.
double stricter(double one, double other) {
    return one > 0 && other > 0 ? std::min(one, other) : std::max(one, other);
}

void write_steering(const DriveLayout& layout, const std::vector<UrdfLink>& links, MappingWriter& drive) {
    if (layout.steered != "front") drive.text("steered", layout.steered);
    const auto& [left_wheel, right_wheel] = layout.steered == "rear" ? layout.axles.back() : layout.axles.front();
    if (!left_wheel.steered_by || !right_wheel.steered_by) return;
    const UrdfJoint& left = links[*left_wheel.steered_by].joint;
    const UrdfJoint& right = links[*right_wheel.steered_by].joint;
    double swing = stricter(left.swing(), right.swing());
    if (layout.steered == "all" && swing < pi / 2) swing = std::atan(2 * std::tan(swing));  // of a car that turns alike
    if (swing >= degree && swing <= 80 * degree) drive.number("max_steer", swing);
    if (const double rate = stricter(left.max_rate, right.max_rate); rate > 0)
        drive.number("max_steer_rate", std::min(rate, 1e6));
}

void tell_of_changes(const DriveLayout& layout, const StatedDrive& stated, const Location& wheel, AssetCache& assets) {
    const std::vector<UrdfAxle>& axles = layout.axles;
    const UrdfAxle& main = layout.main_axle();
    for (std::size_t i = 0; i < axles.size(); ++i) {
        const double share = static_cast<double>(i) / std::max(static_cast<double>(axles.size() - 1), 1.0);
        const double evenly = std::lerp(axles.front().middle().x(), axles.back().middle().x(), share);
        const Vec3 change(axles[i].middle().x() - evenly, axles[i].track() - main.track(),
                          axles[i].left.radius - main.left.radius);
        if (axles[i].track() == 0) {
            assets.omit(wheel, "a single steered wheel, which is simulated as a pair");
        } else if (change.norm() > 0.1 * main.left.radius) {
            assets.omit(wheel, "axles that differ: all are evenly spaced, with one track and one size of wheel");
        }
    }
    for (const auto& [what, said, found] :
         {std::tuple{"track", stated.track, main.track()}, {"wheel radius", stated.wheel_radius, main.left.radius}}) {
        if (said > 0 && std::abs(said - found) > 0.05 * found) {
            assets.omit(
                stated.location,
                fmt::format("the drive plugin's {} of {:.4g} m; the wheels' shapes give {:.4g} m", what, said, found));
        }
    }
}

}  // namespace

DriveLayout::DriveLayout(std::vector<UrdfAxle> found, const std::string& chosen, const Location& file)
    : axles(std::move(found)) {
    const bool steers = chosen.empty() ? std::ranges::any_of(axles, &UrdfAxle::steers) : chosen == "ackermann";
    type = steers ? "ackermann" : axles.size() == 1 ? "differential" : "skid";
    if (chosen == "mecanum") type = chosen;
    if (chosen == "mecanum" && axles.size() > 2) {
        throw InputError(file,
                         fmt::format("it has mecanum wheels on {} axles, but that drive has two. Name the wheels to "
                                     "use in a robot file, with urdf: {{file: FILE, wheels: [...], drive: mecanum}}",
                                     axles.size()));
    }
    if (!steers) return;
    if (axles.size() != 2) {
        throw InputError(file, fmt::format("it steers, and has {} axles, but a drive can steer only with two. Name the "
                                           "wheels to use in a robot file, with urdf: {{file: FILE, wheels: [...]}}",
                                           axles.size()));
    }
    steered = !axles.back().steers() || !chosen.empty() ? "front" : axles.front().steers() ? "all" : "rear";
}

Vec3 DriveLayout::origin() const {
    const bool is_amid = type == "skid" || type == "mecanum" || steered == "all";
    const Vec3 axis = is_amid ? Vec3((axles.front().middle() + axles.back().middle()) / 2) : main_axle().middle();
    return axis - main_axle().left.radius * Vec3::UnitZ();
}

std::vector<NamedWheel> DriveLayout::wheels() const {
    std::vector<NamedWheel> wheels;
    for (std::size_t i = 0; i < axles.size(); ++i) {
        const auto& [left, right] = axles[i];
        if (left.link == right.link) continue;  // a tricycle's is drawn with the body
        wheels.push_back({wheel_name(i, axles.size(), true), left.link, left.hub - origin()});
        wheels.push_back({wheel_name(i, axles.size(), false), right.link, right.hub - origin()});
    }
    return wheels;
}

bool have_rollers(std::span<const std::size_t> wheels, const std::vector<UrdfLink>& links, const StatedDrive& stated) {
    if (wheels.size() < 3) return false;
    std::string names;
    std::size_t rollers = 0;
    for (const std::size_t wheel : wheels) {
        names += links[wheel].name + links[wheel].joint.name;
        for (const UrdfSolid& visual : links[wheel].visuals) {
            names += visual.mesh_file.filename().string();
        }
        const auto is_roller = [&](const UrdfLink& link) { return link.parent == wheel && link.joint.is_continuous; };
        rollers = std::max<std::size_t>(rollers, std::ranges::count_if(links, is_roller));
    }
    return stated.moves_sideways || rollers >= 3 || has_any(lower_case(names), {"mecanum", "omni"});
}

/// Limits of 1000 and the like are placeholders.
void write_drive_limits(const UrdfJoint& joint, double wheel_radius, const StatedDrive& stated, MappingWriter& drive) {
    const double max_speed = stricter(joint.max_rate * wheel_radius, stated.max_speed);
    if (max_speed > 0 && max_speed < 30) drive.number("max_speed", max_speed);
    if (stated.max_accel > 0 && stated.max_accel <= 3) drive.number("max_accel", stated.max_accel);
    if (joint.max_effort > 0) drive.number("max_torque", std::min(joint.max_effort, 1e6));
}

MappingWriter write_drive(const DriveLayout& layout, const std::vector<UrdfLink>& links, const StatedDrive& stated,
                          AssetCache& assets) {
    const std::vector<UrdfAxle>& axles = layout.axles;
    const UrdfWheel& tyre = layout.main_axle().left;
    const UrdfLink& wheel = links[tyre.link];
    MappingWriter drive(wheel.location);
    drive.text("type", layout.type).number("track", layout.main_axle().track());
    drive.number("wheel_radius", tyre.radius).number("wheel_width", std::max(tyre.width, 1e-3));
    if (axles.size() > 1) drive.number("wheelbase", axles.front().middle().x() - axles.back().middle().x());
    if (axles.size() > 2) drive.number("axles", static_cast<double>(axles.size()));

    write_drive_limits(wheel.joint, tyre.radius, stated, drive);
    if (layout.type == "ackermann") write_steering(layout, links, drive);
    tell_of_changes(layout, stated, wheel.location, assets);
    return drive;
}

}  // namespace simrob::host
