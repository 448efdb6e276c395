#include "io/ros/robot_subscriber.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/letter_case.hpp"
#include "io/ros/cdr.hpp"
#include "io/ros/geometry.hpp"
#include "io/ros/images.hpp"

namespace simrob::host::ros {
namespace {

/// The one that looks nearest to that bearing, if any is within half a step of it.
std::optional<std::size_t> beam_towards(const LaserScan& scan, double bearing) {
    const double step = std::abs(scan.angle_increment);
    const double swept = std::copysign(1.0, scan.angle_increment) * (bearing - scan.angle_min) + step / 2;
    const double within_turn = swept - 2 * pi * std::floor(swept / (2 * pi));
    const auto count = static_cast<double>(scan.ranges.size());
    const double beam = step > 0 ? std::floor(within_turn / step) : within_turn < 1e-3 ? 0 : count;
    if (beam < count) return static_cast<std::size_t>(beam);
    // Many drivers leave a gap of less than a beam in a full turn.
    return (count + 1) * step >= 2 * pi && count > 0 ? std::optional(scan.ranges.size() - 1) : std::nullopt;
}

/// Whether a joint's name has the words of a wheel's, such as "front_left".
bool names_wheel(const std::string& joint, const std::string& wheel) {
    const std::string name = lower_case(joint);
    const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    const auto agrees_on = [&](std::string_view word) {
        return (wheel.find(word) != std::string::npos) == (has(word) || (word == "rear" && has("back")));
    };
    return has("wheel") && !has("steer") && !has("cast") && !has("drop") && agrees_on("left") && agrees_on("right") &&
           agrees_on("front") && agrees_on("rear");
}

std::optional<std::size_t> find_joint(const JointState& message, const std::string& exact, const std::string& wheel) {
    const auto is_like = [&](const std::string& name) { return !wheel.empty() && names_wheel(name, wheel); };
    auto found = std::ranges::find(message.name, exact);
    if (found == message.name.end() && std::ranges::count_if(message.name, is_like) == 1)
        found = std::ranges::find_if(message.name, is_like);
    const auto index = static_cast<std::size_t>(found - message.name.begin());
    return index < std::min(message.name.size(), message.position.size()) ? std::optional(index) : std::nullopt;
}

}  // namespace

void RobotSubscriber::note(const SensorSpec& sensor, const char* subject, const std::string& text) {
    if (noted_.insert(sensor.name + " " + subject).second)
        new_notes_.push_back(fmt::format("'{}' {}", sensor.name, text));
}

void RobotSubscriber::take(const std::string& topic, std::string_view bytes, double time) {
    try {
        if (topic.ends_with("/tf_static")) frames_.add(decode<TFMessage>(bytes));
    } catch (const BadMessage& error) {
        if (noted_.insert(topic).second) new_notes_.push_back(fmt::format("{}: {}", topic, error.what()));
    }
    for (std::size_t i = 0; i < readings_.size(); ++i) {
        try {
            if (topics.sensors[i].name != topic || !convert(i, bytes)) continue;
            readings_[i].time = time;
            ++readings_[i].count;
            sources_[i].problem.clear();
        } catch (const BadMessage& error) {
            sources_[i].problem = fmt::format("cannot use {}: {}", topic, error.what());
            if (readings_[i].count > 0) note(topics.robot.sensors[i], "problem", sources_[i].problem);
        }
    }
}

/// Some drivers give no stamps. A stamp that stands still is a stuck sensor's.
bool RobotSubscriber::is_newer(std::size_t sensor, const Header& header) {
    return std::exchange(sources_[sensor].stamp, header.stamp) < header.stamp || header.stamp == Time();
}

bool RobotSubscriber::convert(std::size_t sensor, std::string_view bytes) {
    const SensorSpec& spec = topics.robot.sensors[sensor];
    const MessageType* type = topics.sensors[sensor].type;
    Reading& reading = readings_[sensor];
    if (type == type_of<JointState>()) return convert_joints(decode<JointState>(bytes), sensor);
    if (type == type_of<Float64MultiArray>()) {
        std::vector<double> values = decode<Float64MultiArray>(bytes).data;
        if (values.size() > spec.value_count || (values.size() < spec.value_count && !spec.lists_records))
            throw BadMessage(fmt::format("it has {} values, and '{}' has {}; correct the topic or the robot file",
                                         values.size(), spec.name, spec.value_count));
        reading.values = std::move(values);
        return true;
    }
    const Header header = decode<Header>(bytes);
    if (!is_newer(sensor, header)) return false;
    if (type == type_of<LaserScan>()) {
        reading.values = convert_scan(decode<LaserScan>(bytes), spec);
    } else if (type == type_of<Range>()) {
        const Range range = decode<Range>(bytes);
        check_direction(header.frame_id, spec);
        reading.values = {as_range(range.range, range.min_range, range.max_range, spec)};
    } else if (type == type_of<Imu>()) {
        const Imu imu = decode<Imu>(bytes);
        const Mat3 back = rotation_to(header.frame_id, spec).transpose();
        const Vec3 gyro = back * to_vector(imu.angular_velocity);
        const Vec3 force = back * to_vector(imu.linear_acceleration);
        reading.values = {gyro.x(), gyro.y(), gyro.z(), force.x(), force.y(), force.z()};
    } else if (type == type_of<Image>()) {
        const Image image = decode<Image>(bytes);
        reading.image = std::make_shared<const std::string>(convert_image(image, spec.image));
        if (image.width != spec.image.width)
            note(spec, "size", fmt::format("gets images of {} x {}, which are scaled", image.width, image.height));
    } else {
        convert_odometry(decode<Odometry>(bytes));
    }
    return true;
}

Mat3 RobotSubscriber::rotation_to(const std::string& frame, const SensorSpec& sensor) {
    const std::optional<Pose> real = frames_.pose_on_robot(frame);
    if (!real || sensor.link != 0) return Mat3::Identity();
    if (sensor.measures_range() && (real->position - sensor.pose.position).head<2>().norm() > 0.03) {
        note(sensor, "place",
             fmt::format("is at x = {:.3f}, y = {:.3f} on the real robot. Correct its `at` in the robot file",
                         real->position.x(), real->position.y()));
    }
    const Mat3 rotation = real->rotation.transpose() * sensor.pose.rotation;
    if (Eigen::AngleAxisd(rotation).angle() > degree) {
        note(sensor, "turn",
             fmt::format("has a yaw of {:.0f} deg and a roll of {:.0f} deg on the real robot, so its "
                         "readings are turned to suit the robot file",
                         real->yaw() / degree, real->roll() / degree));
    }
    return rotation;
}

/// A single range cannot be turned to suit the robot file.
void RobotSubscriber::check_direction(const std::string& frame, const SensorSpec& sensor) const {
    const std::optional<Pose> real = frames_.pose_on_robot(frame);
    if (!real || sensor.link != 0 || real->rotation.col(0).dot(sensor.pose.rotation.col(0)) > std::cos(20 * degree))
        return;
    throw BadMessage(
        fmt::format("that sensor has a yaw of {:.0f} deg, and the robot file says {:.0f} deg; correct the file, or "
                    "name another topic with --ros-topic",
                    real->yaw() / degree, sensor.pose.yaw() / degree));
}

/// As REP 117 has it, and within the sensor's described range.
double RobotSubscriber::as_range(double range, double least, double most, const SensorSpec& sensor) {
    if (range == 0) note(sensor, "zero", "gives 0 when it has no echo, which is read as inf");
    if (range == 0 || (most > 0 && range > most) || static_cast<float>(range) > static_cast<float>(sensor.max_range))
        return infinity;
    if (range < least || static_cast<float>(range) < static_cast<float>(sensor.min_range)) return -infinity;
    return std::isnan(range) ? range : std::clamp(range, sensor.min_range, sensor.max_range);
}

std::vector<double> RobotSubscriber::convert_scan(const LaserScan& scan, const SensorSpec& sensor) {
    if (sensor.beam_count() != sensor.value_count)
        throw BadMessage(fmt::format("a scan has one row; give '{}' `rows: 1`", sensor.name));
    if (!std::isfinite(scan.angle_min + scan.angle_increment))
        throw BadMessage("its angles are not numbers; check its driver");
    const Mat3 rotation = rotation_to(scan.header.frame_id, sensor);
    std::vector<double> ranges(sensor.value_count, NAN);
    std::size_t unseen = 0;
    bool is_alike = scan.ranges.size() == ranges.size();
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        const Vec3 direction = rotation * sensor.direction(i);
        const std::optional<std::size_t> beam = beam_towards(scan, std::atan2(direction.y(), direction.x()));
        unseen += beam ? 0 : 1;
        is_alike = is_alike && beam && *beam == i;
        if (beam) ranges[i] = as_range(scan.ranges[*beam], scan.range_min, scan.range_max, sensor);
    }
    if (is_alike) return ranges;
    const std::string sweep = fmt::format("{} beams from {:.0f} to {:.0f} deg", scan.ranges.size(),
                                          scan.angle_min / degree, scan.angle_max / degree);
    // A controller takes an invalid beam for a free way.
    if (10 * unseen > ranges.size()) {
        throw BadMessage(
            fmt::format("it has {}, which miss {} of the {} beams of '{}'; correct its `fov` or `yaw` in "
                        "the robot file",
                        sweep, unseen, ranges.size(), sensor.name));
    }
    note(sensor, "beams",
         fmt::format("gets {}. Each of its own {} beams uses the nearest of those beams", sweep, ranges.size()));
    return ranges;
}

void RobotSubscriber::convert_odometry(const Odometry& message) {
    const Pose pose = to_pose(message.pose.pose.position, message.pose.pose.orientation);
    const Twist& twist = message.twist.twist;
    if (!std::isfinite(pose.position.sum() + pose.yaw() + twist.linear.x + twist.angular.z))
        throw BadMessage("its pose or its speed is not a number; restart the robot's driver");
    odometry_pose_ = {pose.position, rotation_from(pose.yaw())};
    Reading& reading = readings_.back();
    if (reading.count == 0) odometry_origin_ = odometry_pose_;
    const Pose here = odometry_origin_.relative(odometry_pose_);
    const double last_yaw = reading.count == 0 ? 0 : reading.values[2];
    reading.values = {here.position.x(), here.position.y(), last_yaw + std::remainder(here.yaw() - last_yaw, 2 * pi),
                      twist.linear.x, twist.angular.z};
}

/// Several nodes may each publish some of the joints.
bool RobotSubscriber::convert_joints(const JointState& message, std::size_t sensor) {
    const SensorSpec& spec = topics.robot.sensors[sensor];
    constexpr std::size_t most_named = 40;
    if (joint_names_.size() < most_named) joint_names_.insert(message.name.begin(), message.name.end());
    std::vector<double> values;
    for (const std::string& part : topics.parts_of(sensor)) {
        const bool may_guess = !spec.is_feedback() && !topics.names.joints.contains(part);
        const std::optional<std::size_t> joint =
            find_joint(message, topics.joint_name(sensor, part), may_guess ? part : "");
        if (!joint) return false;
        values.push_back(message.position[*joint]);
    }
    if (!is_newer(sensor, message.header)) return false;
    std::vector<double>& zeros = sources_[sensor].zeros;
    for (std::size_t i = 0; i < values.size() && !spec.is_feedback(); ++i) {
        values[i] = std::round(values[i] * spec.property("ticks", 1) / (2 * pi));
        if (zeros.size() == i) zeros.push_back(values[i]);
        values[i] -= zeros[i];
    }
    readings_[sensor].values = std::move(values);
    return true;
}

void RobotSubscriber::start_here() {
    odometry_origin_ = odometry_pose_;
    std::ranges::fill_n(readings_.back().values.begin(), readings_.back().count > 0 ? 3 : 0, 0);
    for (std::size_t i = 0; i < readings_.size(); ++i) {
        for (std::size_t k = 0; k < sources_[i].zeros.size(); ++k) {
            sources_[i].zeros[k] += std::exchange(readings_[i].values[k], 0);
        }
    }
}

std::string RobotSubscriber::explain_silence(std::size_t sensor) const {
    const std::string& name = topics.robot.sensors[sensor].name;
    const std::string& topic = topics.sensors[sensor].name;
    if (has_bad_messages(sensor)) return fmt::format("'{}' {}", name, sources_[sensor].problem);
    if (topics.sensors[sensor].type != type_of<JointState>() || joint_names_.empty())
        return fmt::format("'{}' gets no message on {}", name, topic);
    return fmt::format("'{}' needs the positions of {}, and {} has {}. Say which is which, as in --ros-joint {}=JOINT",
                       name, fmt::join(topics.parts_of(sensor), ", "), topic, joint_names_,
                       topics.parts_of(sensor).front());
}

}  // namespace simrob::host::ros
