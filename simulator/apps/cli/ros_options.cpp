#include "apps/cli/ros_options.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

std::map<std::string, std::string> read_renamings(const std::string& option, const std::vector<std::string>& typed,
                                                  const std::string& example) {
    std::map<std::string, std::string> renamings;
    for (const std::string& one : typed) {
        const std::size_t equals = one.find('=');
        if (equals == std::string::npos || equals + 1 == one.size())
            throw InputError(Location::in_option(fmt::format("{} {}", option, one)),
                             "give two names, as in " + example);
        renamings[one.substr(0, one.find_last_not_of(':', equals - 1) + 1)] = one.substr(equals + 1);  // ROS writes :=
    }
    return renamings;
}

void check_network_name(const std::string& option, const std::string& name) {
    const auto is_usual = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view(".-_").find(static_cast<char>(letter)) != std::string::npos;
    };
    if (!std::ranges::all_of(name, is_usual))
        throw InputError(Location::in_option(option + " " + name), "give one name or IPv4 address, with no port");
}

}  // namespace

void RosNameOptions::add_to(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {{"--ros-namespace", &name_space, "NAME", "The namespace of the robot's ROS 2 topics"},
         {"--ros-topic", &topics, "SENSOR=TOPIC", "Use this topic for a sensor, or for cmd_vel, odom or joint_states"},
         {"--ros-joint", &joints, "WHEEL=JOINT", "The name that a wheel or a joint has in joint_states"}});
}

ros::Names RosNameOptions::parsed() const {
    std::string inside = name_space;
    inside.erase(0, inside.find_first_not_of('/'));
    return {inside, read_renamings("--ros-topic", topics, "scan=/laser/scan"),
            read_renamings("--ros-joint", joints, "left=wheel_l")};
}

void RosOptions::add_to(std::vector<Option>& options) {
    names.add_to(options);
    options.insert(options.end(),
                   {{"--ros-domain", &domain, "N", "The ROS 2 domain (default: ROS_DOMAIN_ID, or else 0)"},
                    {"--ros-peer", &peers, "ADDRESS",
                     "Connect to ROS 2 on the computer with this address. By default, messages stay on your computer"},
                    {"--ros-interface", &interface, "NAME",
                     "Connect to ROS 2 on all computers on this network interface, such as wlan0"},
                    {"--ros-twist", &twist, "plain|stamped",
                     "The message type of cmd_vel (default: the type that the other ROS 2 node uses)"}});
}

ros::Settings RosOptions::parsed() const {
    ros::Settings settings{{0, interface, peers}, names.parsed()};
    const NumberRule domains = rule::number.between(0, 232);
    if (!domain.empty()) {
        settings.network.domain = domains.read_whole(option_value("--ros-domain", domain));
    } else if (const char* usual = std::getenv("ROS_DOMAIN_ID"); usual != nullptr && *usual != 0) {
        settings.network.domain = domains.read_whole(option_value("ROS_DOMAIN_ID", usual));
    }
    check_network_name("--ros-interface", interface);
    std::ranges::for_each(peers, std::bind_front(check_network_name, "--ros-peer"));
    if (!twist.empty())
        settings.is_stamped = find_name({"plain", "stamped"}, option_value("--ros-twist", twist), "type") == 1;
    return settings;
}

void RosOptions::check_unused(const std::string& needed) const {
    if (names.is_used() || !domain.empty() || !interface.empty() || !peers.empty() || !twist.empty())
        throw InputError({}, "the options that start with --ros- need " + needed + "; add that, or leave them out");
}

}  // namespace simrob::host
