#include "io/ros/robot_publisher.hpp"

#include <fmt/format.h>

#include <set>

#include "io/ros/cdr.hpp"
#include "io/ros/geometry.hpp"

namespace simrob::host::ros {
namespace {

float single(double number) {
    return static_cast<float>(number);
}

/// Of a laser with several rows, the one that is nearest to level.
LaserScan scan_of(const SensorSpec& sensor, const Reading& reading) {
    const std::size_t beams = sensor.beam_count();
    const double level = std::round(-sensor.property("first_row", 0) / sensor.property("row_step", 1));
    const auto first =
        reading.values.begin() + static_cast<std::ptrdiff_t>(std::clamp(level, 0.0, sensor.property("rows", 1) - 1)) *
                                     static_cast<std::ptrdiff_t>(beams);
    return {.angle_min = single(sensor.first_beam),
            .angle_max = single(sensor.bearing(beams - 1)),
            .angle_increment = single(sensor.beam_step),
            .scan_time = single(1 / sensor.rate),
            .range_min = single(sensor.min_range),
            .range_max = single(sensor.max_range),
            .ranges = std::vector<float>(first, first + static_cast<std::ptrdiff_t>(beams))};
}

Imu imu_of(const SensorSpec& sensor, const std::vector<double>& values) {
    Imu imu{.angular_velocity = {values[0], values[1], values[2]},
            .linear_acceleration = {values[3], values[4], values[5]}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto variance = [&](const std::string& name) {
            return std::pow(sensor.property(name + "_" + "xyz"[axis], sensor.property(name, 0)), 2);
        };
        imu.angular_velocity_covariance.at(4 * axis) = variance("gyro_sigma");
        imu.linear_acceleration_covariance.at(4 * axis) = variance("accel_sigma");
    }
    return imu;
}

}  // namespace

Header RobotPublisher::header(double time, const std::string& frame) const {
    return {stamp_at(to_nanoseconds(time)), topics.frame(frame)};
}

std::string RobotPublisher::frame_of(const SensorSpec& sensor) const {
    const std::string name = as_ros_name(sensor.name);
    return name + (sensor.gives_image() ? "_optical_frame" : name == "base" ? "_sensor_link" : "_link");
}

void RobotPublisher::add_sensor_frame(TFMessage& message, const SensorSpec& sensor, const Pose& on_robot,
                                      double time) const {
    if (&sensor == &topics.robot.sensors.back() || sensor.kind == "encoder" || sensor.is_feedback()) return;
    message.transforms.push_back({header(time, "base_link"), topics.frame(frame_of(sensor)),
                                  to_transform(sensor.gives_image() ? on_robot * optical_frame() : on_robot)});
}

void RobotPublisher::add_fixed_frames(TFMessage& message) const {
    message.transforms.push_back({header(0, "base_footprint"), topics.frame("base_link")});
    for (const SensorSpec& sensor : topics.robot.sensors) {
        if (sensor.link == 0) add_sensor_frame(message, sensor, sensor.pose, 0);
    }
}

bool RobotPublisher::has_news(std::span<const Reading> readings) const {
    return !std::ranges::equal(counts_, readings, {}, {}, &Reading::count);
}

void RobotPublisher::publish_news(const RobotSnapshot& now, double time, const Publish& publish) {
    const std::vector<SensorSpec>& sensors = topics.robot.sensors;
    std::optional<double> joints_sampled_at;
    TFMessage moving;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const Reading& reading = now.readings[i];
        if (sensors[i].link != 0)
            add_sensor_frame(moving, sensors[i], now.links[0].relative(now.links[sensors[i].link]) * sensors[i].pose,
                             time);
        if (std::exchange(counts_[i], reading.count) == reading.count) continue;
        if (reading.values.size() != sensors[i].value_count && !sensors[i].lists_records) continue;
        if (topics.sensors[i].type == type_of<JointState>()) {
            joints_sampled_at = std::max(joints_sampled_at.value_or(0), reading.time);
        } else if (i + 1 == sensors.size()) {
            publish_odometry(reading, publish);
        } else {
            publish_sample(i, reading, publish);
        }
    }
    if (joints_sampled_at) publish_joints(now.readings, *joints_sampled_at, publish);
    if (!moving.transforms.empty()) publish(transforms_topic(false), encode(moving));
}

void RobotPublisher::publish_sample(std::size_t sensor, const Reading& reading, const Publish& publish) const {
    const SensorSpec& spec = topics.robot.sensors[sensor];
    const Topic& topic = topics.sensors[sensor];
    const auto send = [&](auto message) {
        message.header = header(reading.time, frame_of(spec));
        publish(topic, encode(std::move(message)));
    };
    if (topic.type == type_of<LaserScan>()) {
        send(scan_of(spec, reading));
    } else if (topic.type == type_of<Imu>()) {
        send(imu_of(spec, reading.values));
    } else if (topic.type == type_of<Range>()) {
        send(Range{{},
                   spec.kind == "sonar" ? Range::ultrasound : Range::infrared,
                   single(spec.field_of_view),
                   single(spec.min_range),
                   single(spec.max_range),
                   single(reading.values[0]),
                   single(spec.sigma * spec.sigma)});
    } else if (!spec.gives_image()) {
        publish(topic, encode(Float64MultiArray{.data = reading.values}));
    } else if (reading.image) {
        publish_image(sensor, reading, publish);
    }
}

void RobotPublisher::publish_image(std::size_t sensor, const Reading& reading, const Publish& publish) const {
    const SensorSpec& spec = topics.robot.sensors[sensor];
    const Topic& topic = topics.sensors[sensor];
    const auto width = static_cast<std::uint32_t>(spec.image.width);
    const auto height = static_cast<std::uint32_t>(spec.image.height);
    const char* encoding = spec.image.is_float ? "32FC1" : spec.image.channels == 1 ? "mono8" : "rgb8";
    const Header stamped = header(reading.time, frame_of(spec));
    publish(topic, encode(Image{stamped,
                                height,
                                width,
                                encoding,
                                0,
                                static_cast<std::uint32_t>(spec.image.byte_count() / height),
                                {reading.image->begin(), reading.image->end()}}));
    const auto of = [&](const char* name) { return spec.property(name, 0); };
    publish({topic.name.substr(0, topic.name.rfind('/')) + "/camera_info", type_of<CameraInfo>()},
            encode(CameraInfo{stamped,
                              height,
                              width,
                              "plumb_bob",
                              {of("k1"), of("k2"), of("p1"), of("p2"), of("k3")},
                              {of("fx"), 0, of("cx"), 0, of("fy"), of("cy"), 0, 0, 1},
                              {1, 0, 0, 0, 1, 0, 0, 0, 1},
                              {of("fx"), 0, of("cx"), 0, 0, of("fy"), of("cy"), 0, 0, 0, 1, 0}}));
}

void RobotPublisher::publish_odometry(const Reading& reading, const Publish& publish) {
    const std::vector<double>& now = reading.values;
    const Transform place = to_transform({{now[0], now[1], 0}, rotation_from(now[2])});
    Twist twist{{now[3]}, {0, 0, now[4]}};
    const Reading before = std::exchange(last_odometry_, reading);
    if (std::ranges::count(topics.robot.drive.forms, Command::Form::move) > 0 && before.count > 0 &&
        reading.time > before.time) {
        const Pose middle{{before.values[0], before.values[1], 0}, rotation_from((before.values[2] + now[2]) / 2)};
        twist.linear.y = middle.to_local({now[0], now[1], 0}).y() / (reading.time - before.time);
    }
    const Header stamped = header(reading.time, "odom");
    const std::string base = topics.frame("base_footprint");
    publish(topics.sensors.back(), encode(Odometry{stamped, base, {{{place.translation}, place.rotation}}, {twist}}));
    publish(transforms_topic(false), encode(TFMessage{{{stamped, base, place}}}));
}

void RobotPublisher::publish_joints(const std::vector<Reading>& readings, double time, const Publish& publish) const {
    std::map<std::string, JointState> messages;  // by topic
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const SensorSpec& spec = topics.robot.sensors[i];
        const std::vector<std::string> parts = topics.parts_of(i);
        for (std::size_t k = 0; k < std::min(parts.size(), readings[i].values.size()); ++k) {
            JointState& message = messages[topics.sensors[i].name];
            const std::string name = topics.joint_name(i, parts[k]);
            if (std::ranges::count(message.name, name) > 0) continue;  // a second encoder
            message.name.push_back(name);
            message.position.push_back(readings[i].values[k] *
                                       (spec.is_feedback() ? 1 : 2 * pi / spec.property("ticks", 1)));
        }
    }
    for (auto& [topic, message] : messages) {
        message.header.stamp = stamp_at(to_nanoseconds(time));
        publish({topic, type_of<JointState>()}, encode(std::move(message)));
    }
}

std::vector<RobotPublisher> make_publishers(const std::vector<const RobotModel*>& robots, const Names& names) {
    std::vector<RobotPublisher> publishers;
    publishers.reserve(robots.size());
    std::set<std::string> taken;
    for (const RobotModel* robot : robots) {
        Names own = names;
        std::string name = as_ros_name(robot->name);
        if (!taken.insert(name).second) name += fmt::format("_{}", publishers.size());
        if (robots.size() > 1) own.name_space += (own.name_space.ends_with('/') ? "" : "/") + name;
        publishers.emplace_back(RobotTopics(*robot, own));
    }
    return publishers;
}

std::string fixed_frames_message(const std::vector<RobotPublisher>& publishers) {
    TFMessage message;
    for (const RobotPublisher& publisher : publishers) {
        publisher.add_fixed_frames(message);
    }
    return encode(message);
}

}  // namespace simrob::host::ros
