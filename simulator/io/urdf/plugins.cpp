#include "io/urdf/plugins.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/urdf/sensors.hpp"

namespace simrob::host {
namespace {

std::string squeezed(const std::string& text) {
    std::string key = lower_case(text);
    std::erase_if(key, [](char letter) { return letter == '-' || letter == '_'; });
    return key;
}

UrdfLink* moved_by(std::vector<UrdfLink>& links, const std::string& joint) {
    const auto found = std::ranges::find_if(links, [&](const UrdfLink& link) {
        return !joint.empty() && (link.joint.name == joint || joint.ends_with("::" + link.joint.name) ||
                                  link.joint.name.ends_with("::" + joint));
    });
    return found != links.end() ? &*found : nullptr;
}

void read_drive_plugin(const XmlNode& plugin, std::vector<UrdfLink>& links, StatedDrive& drive) {
    drive.location = plugin.location();
    drive.moves_sideways =
        drive.moves_sideways || has_any(plugin_key(plugin), {"mecanum", "omni", "planarmove", "forcebasedmove"});
    for (const XmlNode& setting : plugin.children()) {
        const std::string tag = squeezed(setting.tag());
        UrdfLink* link = has_any(tag, {"joint", "wheel", "left", "right"}) ? moved_by(links, setting.text()) : nullptr;
        if (link == nullptr) continue;
        link->joint.is_commanded = true;
        if (has_any(tag, {"steer"})) {
            drive.steers = true;
        } else if (const std::size_t wheel = link - links.data(); std::ranges::count(drive.wheels, wheel) == 0) {
            drive.wheels.push_back(wheel);
        }
    }
    const double diameter = first_of(plugin, {"wheel_diameter", "wheelDiameter"}).number(0);
    drive.wheel_radius = plugin["wheel_radius"].number(diameter / 2);
    drive.track = first_of(plugin, {"wheel_separation", "wheelSeparation"}).number(0);
    drive.max_speed = first_of(plugin, {"max_linear_velocity", "max_velocity", "max_speed"}).number(0);
    drive.max_accel = first_of(plugin, {"max_linear_acceleration", "max_acceleration"}).number(0);
}

void read_mimic_plugin(const XmlNode& plugin, std::vector<UrdfLink>& links) {
    const UrdfLink* leader = moved_by(links, plugin["joint"].text());
    UrdfLink* follower = moved_by(links, plugin["mimicJoint"].text());
    if (leader == nullptr || follower == nullptr || !follower->joint.mimicked.empty()) return;
    follower->joint.mimicked = leader->joint.name;
    follower->joint.multiplier = plugin["multiplier"].number(1);
    follower->joint.offset = plugin["offset"].number(0);
}

}  // namespace

std::string plugin_key(const XmlNode& plugin) {
    const std::string name = plugin.attribute("name");  // Gazebo's own have their class there, and others anything
    return squeezed(plugin.attribute("filename") + " " + (name.find("::") != std::string::npos ? name : ""));
}

bool has_any(std::string_view key, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return key.find(word) != std::string_view::npos; });
}

XmlNode first_of(const XmlNode& parent, std::initializer_list<std::string_view> paths) {
    for (const std::string_view path : paths) {
        if (const XmlNode found = parent[path]) return found;
    }
    return {};
}

bool is_drive_plugin(const XmlNode& plugin) {
    return has_any(plugin_key(plugin), {"diffdrive", "skidsteer", "ackermann", "tricycle", "mecanum", "planarmove",
                                        "forcebasedmove", "omnidrive", "roskobuki", "roscreate"});
}

StatedDrive read_plugins(UrdfRobot& robot, AssetCache& assets) {
    StatedDrive drive;
    const auto command = [&](const std::string& joint) {
        if (UrdfLink* link = moved_by(robot.links, joint)) link->joint.is_commanded = true;
    };
    for (const XmlNode& plugin : robot.plugins) {
        const std::string key = plugin_key(plugin);
        if (plugin.tag() != "plugin") {
            for (const XmlNode& joint : plugin.children("joint")) {
                if (plugin.tag() == "transmission" || joint["command_interface"]) command(joint.attribute("name"));
            }
        } else if (is_drive_plugin(plugin)) {
            read_drive_plugin(plugin, robot.links, drive);
        } else if (has_any(key, {"mimicjoint"})) {
            read_mimic_plugin(plugin, robot.links);
        } else if (has_any(key, {"jointcontroller", "jointpositioncontroller", "jointtrajectorycontroller"})) {
            std::ranges::for_each(plugin.children("joint_name"), command, &XmlNode::text);
        } else if (!is_sensor_plugin(plugin) &&
                   !has_any(key, {"roscontrol", "ros2control", "jointstatepublisher", "odometrypublisher",
                                  "sensorssystem", "imusystem", "navsatsystem"})) {  // SimRob does their work itself
            assets.omit(plugin.location(), fmt::format("the plugin '{}'", plugin.attribute("filename")));
        }
    }
    return drive;
}

}  // namespace simrob::host
