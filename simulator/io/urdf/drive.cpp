#include "io/urdf/drive.hpp"

#include <algorithm>

#include "core/model/robot.hpp"

namespace simrob::host {
namespace {

/// The stricter of two limits, where 0 is none.
double stricter(double one, double other) {
    return one > 0 && other > 0 ? std::min(one, other) : std::max(one, other);
}

}  // namespace

std::string drive_type(const std::vector<UrdfAxle>& axles, const Location& file) {
    if (std::ranges::none_of(axles, &UrdfAxle::steers)) return axles.size() == 1 ? "differential" : "skid";
    if (axles.size() == 2 && !axles.back().steers()) return "ackermann";
    throw InputError(
        file, axles.size() == 2 && !axles.front().steers()
                  ? "only its rear wheels steer; turn it round in a robot file, with urdf: {file: FILE, forward: -x}"
                  : "a drive can steer only the front of two axles; name the wheels to use in a robot "
                    "file, with urdf: {file: FILE, wheels: [...]}");
}

MappingWriter write_drive(const std::string& type, const std::vector<UrdfAxle>& axles,
                          const std::vector<UrdfLink>& links) {
    const UrdfAxle& front = axles.front();
    const UrdfAxle& rear = axles.back();
    const UrdfLink& wheel = links[rear.left.link];
    MappingWriter drive(wheel.location);
    drive.text("type", type).number("track", rear.track());
    drive.number("wheel_radius", rear.left.radius).number("wheel_width", std::max(rear.left.width, 1e-3));
    if (axles.size() > 1) drive.number("wheelbase", front.middle().x() - rear.middle().x());
    if (axles.size() > 2) drive.number("axles", static_cast<double>(axles.size()));

    // Limits of 1000 and the like are placeholders.
    const double max_speed = wheel.joint.max_rate * rear.left.radius;
    if (max_speed > 0 && max_speed < 30) drive.number("max_speed", max_speed);
    if (wheel.joint.max_effort > 0) drive.number("max_torque", std::min(wheel.joint.max_effort, 1e6));
    if (type == "ackermann" && front.left.steered_by && front.right.steered_by) {
        const UrdfJoint& left = links[*front.left.steered_by].joint;
        const UrdfJoint& right = links[*front.right.steered_by].joint;
        const double swing = stricter(left.swing(), right.swing());
        if (swing >= degree && swing <= 80 * degree) drive.number("max_steer", swing);
        if (const double rate = stricter(left.max_rate, right.max_rate); rate > 0)
            drive.number("max_steer_rate", std::min(rate, 1e6));
    }
    return drive;
}

std::vector<NamedWheel> name_wheels(const std::vector<UrdfAxle>& axles) {
    std::vector<NamedWheel> wheels;
    for (std::size_t i = 0; i < axles.size(); ++i) {
        const auto& [left, right] = axles[i];
        if (left.link == right.link) continue;  // a tricycle's is drawn with the body
        wheels.push_back({wheel_name(i, axles.size(), true), left.link, left.hub});
        wheels.push_back({wheel_name(i, axles.size(), false), right.link, right.hub});
    }
    return wheels;
}

std::string simplification(const std::vector<UrdfAxle>& axles, const std::vector<UrdfLink>& links) {
    const UrdfAxle& rear = axles.back();
    const std::string name = lower_case(links[rear.left.link].name);
    if (name.find("mecanum") != std::string::npos || name.find("omni") != std::string::npos) {
        return "its wheels are taken for plain ones, so it cannot move sideways";
    }
    if (axles.front().track() == 0) return "its single front wheel is simulated as a pair";
    for (std::size_t i = 0; i + 1 < axles.size(); ++i) {
        const double evenly = std::lerp(axles.front().middle().x(), rear.middle().x(),
                                        static_cast<double>(i) / static_cast<double>(axles.size() - 1));
        const Vec3 change(axles[i].middle().x() - evenly, axles[i].track() - rear.track(),
                          axles[i].left.radius - rear.left.radius);
        if (change.norm() > 0.1 * rear.left.radius) {
            return "its axles are simulated as evenly spaced, and all with the rear one's track and wheels";
        }
    }
    return {};
}

}  // namespace simrob::host
