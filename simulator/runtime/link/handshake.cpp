#include "runtime/link/handshake.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/link/connection.hpp"

namespace simrob::host {
namespace {

/// Safe to print, whatever the device sent.
std::string read_text(SimrobFrame& frame) {
    std::size_t length = 0;
    const char* start = simrob_read_text(&frame, &length);
    std::string text(start, length);
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    return text;
}

bool only_serves_odometry(const Part& part) {
    return part.kind == steering_kind || part.kind == wheel_angles_kind;
}

bool has_same_name(const Part& wanted, const Part& offered) {
    return wanted.role == offered.role &&
           (only_serves_odometry(wanted) ? wanted.kind == offered.kind : wanted.name == offered.name);
}

std::string title_of(const Part& part) {
    if (only_serves_odometry(part)) return fmt::format("a `{}` sensor for odometry", part.kind);
    return fmt::format("the {} '{}'", part.role == SIMROB_ROLE_SENSOR ? "sensor" : "actuator", part.name);
}

/// "" if they agree.
std::string difference(const Part& wanted, const Part& offered) {
    const auto describe = [&](const char* what, const auto& in_file, const auto& on_device) {
        return fmt::format("{} has {} {} in the file, and {} on the device", title_of(wanted), what, in_file,
                           on_device);
    };
    if (wanted.kind != offered.kind) return describe("the kind", wanted.kind, offered.kind);
    if (wanted.value_count != offered.value_count)
        return describe("a value count of", wanted.value_count, offered.value_count);
    if (!(std::abs(wanted.ticks - offered.ticks) <= 1e-4F * wanted.ticks))
        return describe("ticks", wanted.ticks, offered.ticks);
    return {};
}

}  // namespace

std::optional<std::size_t> odometry_encoder(const RobotModel& robot) {
    const auto found = std::ranges::find(robot.sensors, "encoder", &SensorSpec::kind);
    return found == robot.sensors.end() ? std::nullopt : std::optional<std::size_t>(found - robot.sensors.begin());
}

std::vector<Part> parts_of(const RobotModel& robot) {
    if (const auto camera = std::ranges::find_if(robot.sensors, &SensorSpec::gives_image);
        camera != robot.sensors.end()) {
        throw InputError(
            {}, fmt::format(
                    "this link carries no images; take the camera off, as with --set 'robots.0.sensors.{}.remove=true'",
                    camera->name));
    }
    if (std::ranges::count(robot.drive.forms, Command::Form::move) > 0) {
        throw InputError(
            {},
            fmt::format("this link sends one speed for each side, which cannot drive {} wheels; choose another robot",
                        robot.drive.type));
    }
    std::vector<Part> parts;
    for (std::size_t i = 0; i + 1 < robot.sensors.size(); ++i) {
        const SensorSpec& sensor = robot.sensors[i];
        const double ticks = sensor.kind == "encoder" ? sensor.properties.front().value : 0;
        parts.push_back({SIMROB_ROLE_SENSOR, sensor.name, sensor.kind, sensor.value_count, static_cast<float>(ticks)});
    }
    for (const ActuatorSpec& actuator : robot.actuators) {
        parts.push_back({SIMROB_ROLE_ACTUATOR, actuator.name, actuator.kind, actuator.value_count});
    }
    if (robot.drive.max_steer > 0) parts.push_back({SIMROB_ROLE_SENSOR, "(steering)", steering_kind});
    if (!odometry_encoder(robot)) {
        parts.push_back({SIMROB_ROLE_SENSOR, "(wheel angles)", wheel_angles_kind, robot.drive.wheel_count});
    }
    constexpr std::size_t most_values = 8000;
    const auto is_too_large = [](const Part& part) {
        return part.value_count > most_values || part.name.size() > UINT8_MAX;
    };
    if (parts.size() > UINT8_MAX || std::ranges::any_of(parts, is_too_large)) {
        throw InputError({},
                         fmt::format("a link carries at most 255 sensors and actuators, each with a name of 255 bytes "
                                     "and {} values; give '{}' fewer",
                                     most_values, robot.name));
    }
    return parts;
}

void DeviceDescription::take(SimrobFrame frame) {
    if (frame.type == SIMROB_WELCOME) {
        is_wide = simrob_read_u8(&frame) == sizeof(double);
        const std::size_t count = simrob_read_u8(&frame);
        max_wheel_speed_ = simrob_read_f32(&frame);
        max_steer_ = simrob_read_f32(&frame);
        name = read_text(frame);
        drive_ = read_text(frame);
        part_count_ = frame.is_cut_short ? std::nullopt : std::optional(count);
        longest_watchdog = std::chrono::milliseconds(simrob_read_u16(&frame));
        return;
    }
    const std::uint8_t number = simrob_read_u8(&frame);
    Part part{simrob_read_u8(&frame) == SIMROB_ROLE_SENSOR ? SIMROB_ROLE_SENSOR : SIMROB_ROLE_ACTUATOR};
    part.value_count = simrob_read_u16(&frame);
    part.ticks = simrob_read_f32(&frame);
    part.name = read_text(frame);
    part.kind = read_text(frame);
    if (!frame.is_cut_short) parts_[number] = part;
}

bool DeviceDescription::is_complete() const {
    return part_count_ && parts_.size() >= *part_count_;
}

void DeviceDescription::compare_limits(const DriveSpec& drive, std::vector<std::string>& warnings) const {
    constexpr double noticeably_less = 0.9;
    if (const double speed = max_wheel_speed_ * drive.wheel_radius; speed < noticeably_less * drive.max_speed) {
        warnings.push_back(
            fmt::format("the device limits its speed to {:.2g} m/s, and the robot file's `max_speed` is {:g}", speed,
                        drive.max_speed));
    }
    if (max_steer_ < noticeably_less * drive.max_steer) {
        warnings.push_back(
            fmt::format("the device steers up to {:.0f} deg, and the robot file's `max_steer` is {:.0f} deg",
                        max_steer_ / degree, drive.max_steer / degree));
    }
}

std::vector<std::uint8_t> DeviceDescription::match(const RobotModel& robot, std::vector<std::string>& warnings) const {
    std::vector<std::string> mismatches;
    if (drive_ != robot.drive.type) {
        mismatches.push_back(
            fmt::format("the drive is {} in the file, and {} on the device", robot.drive.type, drive_));
    }
    std::vector<std::uint8_t> numbers;
    std::map<std::uint8_t, Part> unmatched = parts_;
    for (const Part& wanted : parts_of(robot)) {
        const auto found =
            std::ranges::find_if(unmatched, [&](const auto& entry) { return has_same_name(wanted, entry.second); });
        if (found == unmatched.end()) {
            mismatches.push_back("the device lacks " + title_of(wanted));
            continue;
        }
        if (std::string words = difference(wanted, found->second); !words.empty())
            mismatches.push_back(std::move(words));
        numbers.push_back(found->first);
        unmatched.erase(found);
    }
    const bool is_usable = mismatches.empty();
    for (const auto& [number, part] : unmatched) {
        if (!only_serves_odometry(part))
            (is_usable ? warnings : mismatches).push_back("the robot file lacks " + title_of(part));
    }
    if (!is_usable) {
        throw LinkError(
            fmt::format("the device '{}' does not match the robot file:\n  {}\nName the right robot, or change the "
                        "file or the firmware",
                        name, fmt::join(mismatches, "\n  ")));
    }
    compare_limits(robot.drive, warnings);
    return numbers;
}

}  // namespace simrob::host
