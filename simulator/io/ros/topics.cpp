#include "io/ros/topics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/model/fields.hpp"
#include "io/ros/cdr.hpp"

namespace simrob::host::ros {
namespace {

void check_topic_name(const std::string& option, std::string name) {
    const std::string typed = name;
    std::erase(name, '/');
    if (name.empty() || name != as_ros_name(name) || typed.find("//") != std::string::npos)
        throw InputError(Location::in_option(option + " " + typed),
                         "a ROS name starts with a letter, and has only letters, digits, _ and /; correct it");
}

std::string without_slashes_around(std::string name) {
    name.erase(name.find_last_not_of('/') + 1);
    return name.erase(0, name.find_first_not_of('/'));
}

Names tidied(Names names) {
    names.name_space = without_slashes_around(names.name_space);
    return names;
}

std::vector<std::string> topics_of_type(const TopicTypes& offered, const std::string& type, const std::string& start) {
    std::set<std::string> found;
    for (const auto& [name, its_type] : offered) {
        if (its_type == type && name.starts_with(start)) found.insert(name);
    }
    return {found.begin(), found.end()};
}

}  // namespace

Topic clock_topic() {
    return {"/clock", type_of<Clock>()};
}

Topic transforms_topic(bool are_static) {
    return {are_static ? "/tf_static" : "/tf", type_of<TFMessage>(), are_static};
}

std::string as_ros_name(std::string name) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    std::ranges::replace_if(
        name, [&](char letter) { return !is_digit(letter) && ((letter | 0x20) < 'a' || (letter | 0x20) > 'z'); }, '_');
    return name.empty() || is_digit(name.front()) ? "n" + name : name;
}

RobotTopics::RobotTopics(const RobotModel& model, Names chosen) : robot(model), names(tidied(std::move(chosen))) {
    check_choices();
    std::set<std::string> taken{velocity_command(false).name, clock_topic().name, "/tf", "/tf_static"};
    const auto add = [&](std::vector<Topic>& topics, const std::string& own_name, Topic topic) {
        topic.name = resolve(own_name, topic.name);
        if (!taken.insert(topic.name).second && topic.type != type_of<JointState>() && !names.topics.contains(own_name))
            topic.name += fmt::format("_{}", taken.size() + topics.size());
        topics.push_back(std::move(topic));
    };
    taken.insert(resolve("odometry", "odom"));
    for (const SensorSpec& sensor : robot.sensors) {
        if (&sensor == &robot.sensors.back()) taken.erase(resolve("odometry", "odom"));
        add(sensors, sensor.name, usual_topic(sensor));
    }
    for (const ActuatorSpec& actuator : robot.actuators) {
        add(actuators, actuator.name + "/commands",
            {as_ros_name(actuator.name) + "/commands", type_of<Float64MultiArray>()});
    }
}

void RobotTopics::check_choices() const {
    if (!names.name_space.empty()) check_topic_name("the namespace", names.name_space);
    std::vector<std::string> known{"cmd_vel", "odom", "joint_states"};
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < robot.sensors.size(); ++i) {
        known.push_back(robot.sensors[i].name);
        std::ranges::copy(parts_of(i), std::back_inserter(parts));
    }
    std::ranges::transform(robot.actuators, std::back_inserter(known),
                           [](const ActuatorSpec& actuator) { return actuator.name + "/commands"; });
    for (const auto& [name, topic] : names.topics) {
        if (std::ranges::count(known, name) == 0)
            throw InputError(Location::in_option("--ros-topic"), unknown_name("sensor or topic", name, known));
        check_topic_name("--ros-topic", topic);
    }
    for (const auto& [name, joint] : names.joints) {
        if (std::ranges::count(parts, name) == 0)
            throw InputError(Location::in_option("--ros-joint"), unknown_name("wheel or joint", name, parts));
    }
}

Topic RobotTopics::usual_topic(const SensorSpec& sensor) const {
    const std::string name = as_ros_name(sensor.name);
    const bool is_alone = std::ranges::count(robot.sensors, sensor.kind, &SensorSpec::kind) == 1;
    if (&sensor == &robot.sensors.back()) return {"odom", type_of<Odometry>()};
    if (sensor.kind == "encoder" || sensor.is_feedback()) return {"joint_states", type_of<JointState>()};
    if (sensor.kind == "laser") return {is_alone ? "scan" : name, type_of<LaserScan>()};
    if (sensor.kind == "imu") return {is_alone ? "imu" : name, type_of<Imu>()};
    if (sensor.gives_image()) return {name + "/image_raw", type_of<Image>()};
    return {name, sensor.measures_range() && sensor.value_count == 1 ? type_of<Range>() : type_of<Float64MultiArray>()};
}

std::string RobotTopics::resolve(const std::string& own_name, const std::string& usual) const {
    const auto chosen = names.topics.contains(own_name) ? names.topics.find(own_name) : names.topics.find(usual);
    const std::string& name = chosen != names.topics.end() ? chosen->second : usual;
    return "/" + (name.starts_with('/') ? without_slashes_around(name) : frame(without_slashes_around(name)));
}

Topic RobotTopics::velocity_command(bool is_stamped) const {
    return {resolve("cmd_vel", "cmd_vel"), is_stamped ? type_of<TwistStamped>() : type_of<Twist>()};
}

std::string RobotTopics::frame(const std::string& name) const {
    return names.name_space.empty() ? name : names.name_space + "/" + name;
}

std::vector<std::string> RobotTopics::parts_of(std::size_t sensor) const {
    const SensorSpec& spec = robot.sensors[sensor];
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < spec.value_count && (spec.kind == "encoder" || spec.is_feedback()); ++i) {
        parts.push_back(!spec.is_feedback()     ? robot.links[1 + i].name
                        : spec.value_count == 1 ? spec.name
                                                : fmt::format("{}_{}", spec.name, i));
    }
    return parts;
}

std::string RobotTopics::joint_name(std::size_t sensor, const std::string& part) const {
    if (const auto chosen = names.joints.find(part); chosen != names.joints.end()) return chosen->second;
    return robot.sensors[sensor].is_feedback() ? part : part + "_wheel_joint";
}

std::vector<std::size_t> RobotTopics::adapt_to(const TopicTypes& offered, std::vector<std::string>& notes) {
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        Topic& topic = sensors[i];
        if (std::ranges::count(topics_of_type(offered, topic.type->name, topic.name), topic.name) > 0) continue;
        const std::vector<std::string> others = topics_of_type(offered, topic.type->name, "/" + frame(""));
        const bool is_usual = topic.name == "/" + frame(usual_topic(robot.sensors[i]).name);
        const auto is_another_robots = [&](const std::string& name) {
            const std::string folder = name.substr(0, name.find('/', frame("").size() + 1));
            return folder != name && offered.contains(folder + "/odom");
        };
        if (is_usual && others.size() == 1 && !is_another_robots(others[0]) &&
            std::ranges::count(sensors, topic.type, &Topic::type) == 1 && topic.type != type_of<Float64MultiArray>()) {
            notes.push_back(
                fmt::format("there is no {}, so '{}' reads {}", topic.name, robot.sensors[i].name, others[0]));
            topic.name = others[0];
        } else {
            missing.push_back(i);
        }
    }
    return missing;
}

std::string RobotTopics::explain_missing(std::size_t sensor, const TopicTypes& offered) const {
    const Topic& topic = sensors[sensor];
    const std::vector<std::string> others = topics_of_type(offered, topic.type->name, "");
    return fmt::format("'{}' needs a {} on {}{}", robot.sensors[sensor].name, topic.type->name, topic.name,
                       others.empty() ? "" : fmt::format("; that type is on {}", fmt::join(others, ", ")));
}

}  // namespace simrob::host::ros
