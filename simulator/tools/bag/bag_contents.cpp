#include "tools/bag/bag_contents.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/erase.hpp>

#include "io/ros/cdr.hpp"
#include "io/ros/frame_tree.hpp"
#include "io/ros/geometry.hpp"
#include "io/ros/images.hpp"
#include "io/ros/mcap_reader.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {
namespace {

/// Each returns how the sensor is turned in the frame of its messages.
Pose describe_laser(const ros::LaserScan& scan, MappingWriter& sensor) {
    const auto beams = static_cast<double>(scan.ranges.size());
    const double step = std::abs(scan.angle_increment);
    const bool is_full_turn = (beams + 1.5) * step >= 2 * pi;
    sensor.text("type", "laser").number("beams", beams).number("fov", is_full_turn ? 2 * pi : (beams - 1) * step);
    sensor.numbers("range", {scan.range_min, std::min(scan.range_max, 1e3F)});
    return {Vec3::Zero(), rotation_from(is_full_turn ? 0 : scan.angle_min + (beams - 1) * scan.angle_increment / 2)};
}

Pose describe_ranger(const ros::Range& range, MappingWriter& sensor) {
    const bool is_sonar = range.radiation_type == ros::Range::ultrasound;
    sensor.text("type", is_sonar ? "sonar" : "infrared").numbers("range", {range.min_range, range.max_range});
    if (is_sonar && range.field_of_view > 0) sensor.number("cone", std::min<double>(range.field_of_view, 170 * degree));
    return {};
}

Pose describe_camera(const ros::Image& image, const std::optional<ros::CameraInfo>& info, MappingWriter& sensor) {
    const double scale = std::min(320.0 / image.width, 1.0);  // so that the recording stays small
    sensor.text("type", ros::is_depth_image(image) ? "depth_camera" : "camera");
    sensor.number("width", std::round(scale * image.width)).number("height", std::round(scale * image.height));
    if (info && info->k[0] > 0 && info->width == image.width) {
        sensor.numbers("focal_length", {scale * info->k[0], scale * info->k[4]});
        sensor.numbers("principal_point", {scale * (info->k[2] + 0.5) - 0.5, scale * (info->k[5] + 0.5) - 0.5});
    }
    return image.header.frame_id.find("optical") != std::string::npos ? ros::optical_frame().relative({}) : Pose();
}

}  // namespace

BagContents::BagContents(const std::filesystem::path& bag) : path(bag) {
    is_whole = ros::read_bag(bag, [&](const ros::BagMessage& message) {
        // To hear each node that publishes some joints, and a sensor whose first messages are incomplete.
        const std::size_t enough = message.type == ros::JointState::type ? 100 : 3;
        std::vector<std::string>& kept = first_messages[message.topic];
        if (kept.empty()) types.emplace(message.topic, message.type);
        if (kept.size() < enough || message.topic.ends_with("/tf_static")) kept.emplace_back(message.bytes);
    });
}

std::string BagContents::only_namespace() const {
    std::vector<std::string> found;
    for (const auto& [topic, type] : types) {
        if (topic.ends_with("/odom") && topic != "/odom") found.push_back(topic.substr(1, topic.rfind('/') - 1));
    }
    if (types.contains("/odom") || found.empty()) return {};
    if (found.size() > 1) {
        throw InputError(
            Location::in_file(path),
            fmt::format("this holds the robots {}; choose one with --ros-namespace", fmt::join(found, ", ")));
    }
    const auto is_inside = [&](const auto& topic) {
        return topic.first.starts_with("/" + found[0] + "/") && topic.second != ros::Odometry::type;
    };
    return std::ranges::any_of(types, is_inside) ? found[0] : "";
}

Value BagContents::guess_robot(ros::Names& names) const {
    ros::FrameTree frames;
    for (const auto& [topic, messages] : first_messages) {
        for (std::size_t i = 0; i < messages.size() && topic.ends_with("/tf_static"); ++i) {
            frames.add(ros::decode<ros::TFMessage>(messages[i]));
        }
    }
    const Location source = Location::in_file(path);
    MappingWriter robot(source);
    robot.section("drive", MappingWriter(source)
                               .text("type", "differential")
                               .number("track", 0.25)
                               .number("wheel_radius", 0.04)
                               .number("max_speed", 10));
    const std::string start = names.name_space.empty() ? "/" : "/" + names.name_space + "/";
    for (const auto& [topic, type] : types) {
        const std::string& bytes = first_messages.at(topic).back();
        MappingWriter sensor(source);
        Pose turn;
        if (!topic.starts_with(start)) continue;
        if (type == ros::LaserScan::type) {
            turn = describe_laser(ros::decode<ros::LaserScan>(bytes), sensor);
        } else if (type == ros::Range::type) {
            turn = describe_ranger(ros::decode<ros::Range>(bytes), sensor);
        } else if (type == ros::Image::type) {
            const auto info = first_messages.find(topic.substr(0, topic.rfind('/')) + "/camera_info");
            turn = describe_camera(ros::decode<ros::Image>(bytes),
                                   info != first_messages.end()
                                       ? std::optional(ros::decode<ros::CameraInfo>(info->second[0]))
                                       : std::nullopt,
                                   sensor);
        } else if (type == ros::Imu::type) {
            sensor.text("type", "imu");
        } else {
            continue;
        }
        const std::string name = ros::as_ros_name(boost::erase_last_copy(topic.substr(start.size()), "/image_raw"));
        names.topics[name] = topic;
        robot.item(
            "sensors",
            sensor.name("name", name)
                .pose(frames.pose_on_robot(ros::decode<ros::Header>(bytes).frame_id).value_or(Pose{{0, 0, 0.15}}) *
                      turn));
    }
    return robot.mapping;
}

}  // namespace simrob::host
