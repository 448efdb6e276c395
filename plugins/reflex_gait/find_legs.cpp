// Finds the legs in a robot's description. A leg is a chain of joints from the body to a link with a bumper.
#include <span>

#include "leg.hpp"
#include "mounting.hpp"

namespace {

using Chain = std::vector<const SimrobSensor*>;

/// A joint's property with an x, y and z, turned into the robot's frame. Zero if it has none.
Eigen::Vector3d vector_of(const SimrobSensor& joint, const std::string& name) {
    const auto part = [&](const char* axis) { return simrob_property(&joint, (name + axis).c_str(), 0); };
    return rotation_of(joint) * Eigen::Vector3d(part("_x"), part("_y"), part("_z"));
}

/// The joints from the body out to a link.
Chain chain_to(const SimrobRobot& robot, const std::string& link) {
    Chain chain;
    for (const SimrobSensor* sensor : std::span(robot.sensors, robot.sensor_count)) {
        if (std::string(sensor->kind) == "joint" && sensor->link == link) chain = {sensor};
    }
    while (!chain.empty() && simrob_property(chain.front(), "parent", -1) >= 0) {
        chain.insert(chain.begin(), robot.sensors[static_cast<int>(simrob_property(chain.front(), "parent", -1))]);
    }
    return chain;
}

const SimrobActuator& servo_of(const SimrobRobot& robot, const std::string& joint) {
    for (const SimrobActuator* actuator : std::span(robot.actuators, robot.actuator_count)) {
        if (actuator->name == joint && std::string(actuator->kind) == "joint") return *actuator;
    }
    throw std::invalid_argument("the joint '" + joint + "' has no position servo of its own; give it a `max_torque`");
}

/// `angle` is the one that it starts at.
Hinge hinge_of(const SimrobRobot& robot, const SimrobSensor& joint, double angle) {
    const double along_y = vector_of(joint, "hinge").y();
    if (std::abs(along_y) < 0.99) {
        throw std::invalid_argument("the joint '" + std::string(joint.name) +
                                    "' is not a hinge about the robot's y axis, and this controller needs such hinges");
    }
    const double direction = std::copysign(1.0, along_y);
    const SimrobActuator& servo = servo_of(robot, joint.name);
    return {servo.name, direction, simrob_property(&joint, "start", 0) - direction * angle, servo.least, servo.most};
}

Leg leg_of(const SimrobRobot& robot, const Chain& chain, const std::string& bumper) {
    if (chain.size() != 2 && chain.size() != 3) {
        throw std::invalid_argument("the bumper '" + bumper + "' is " + std::to_string(chain.size()) +
                                    " joints from the body; a leg needs a hip and a knee, and may have an ankle");
    }
    const SimrobSensor& hip = *chain[0];
    const SimrobSensor& knee = *chain[1];
    const bool has_ankle = chain.size() == 3;
    const Eigen::Vector3d thigh = position_of(knee) - position_of(hip);
    const Eigen::Vector3d shin = has_ankle ? Eigen::Vector3d(position_of(*chain[2]) - position_of(knee))
                                           : Eigen::Vector3d(2 * vector_of(knee, "centre"));
    const double upper = std::atan2(-thigh.x(), -thigh.z());
    const double lower = std::atan2(-shin.x(), -shin.z());

    Leg leg;
    leg.x = hip.x;
    leg.y = hip.y;
    leg.thigh = std::hypot(thigh.x(), thigh.z());
    leg.shin = std::hypot(shin.x(), shin.z());
    leg.hip = hinge_of(robot, hip, upper);
    leg.knee = hinge_of(robot, knee, lower - upper);
    if (has_ankle) leg.ankle = hinge_of(robot, *chain[2], -lower);  // the sole is taken to start flat
    leg.bumper = bumper;
    if (std::min(leg.thigh, leg.shin) < leg.length() / 4 || leg.length() == 0) {
        throw std::invalid_argument("the leg with '" + bumper +
                                    "' cannot fold; make its thigh and its shin about equally long");
    }

    // The knee bends to the side on which it has more room.
    const double one_end = leg.knee.angle_at(leg.knee.least);
    const double other_end = leg.knee.angle_at(leg.knee.most);
    leg.bend = one_end + other_end < 0 ? -1 : 1;
    if (std::max(leg.bend * one_end, leg.bend * other_end) < M_PI / 2) {
        throw std::invalid_argument("the knee '" + leg.knee.name +
                                    "' cannot lift its foot; give it a `range` that bends by 90deg or more");
    }
    return leg;
}

}  // namespace

std::vector<Leg> find_legs(const SimrobRobot& robot) {
    std::vector<Leg> left;
    std::vector<Leg> right;
    for (const SimrobSensor* sensor : std::span(robot.sensors, robot.sensor_count)) {
        if (std::string(sensor->kind) != "bumper") continue;
        const Chain chain = chain_to(robot, sensor->link);
        if (!chain.empty()) (chain.front()->y > 0 ? left : right).push_back(leg_of(robot, chain, sensor->name));
    }
    if (left.size() < 2 || left.size() != right.size()) {
        throw std::invalid_argument(
            "it needs two or more pairs of legs with one bumper on each foot, and found " +
            std::to_string(left.size()) + " on the left and " + std::to_string(right.size()) +
            " on the right; give each foot {type: bumper, link: FOOT, fov: 360deg}, or try the robot tetra_l3j");
    }
    std::ranges::sort(left, std::greater(), &Leg::x);
    std::ranges::sort(right, std::greater(), &Leg::x);

    std::vector<Leg> legs;
    double sum_x = 0;
    for (std::size_t pair = 0; pair < left.size(); ++pair) {
        legs.insert(legs.end(), {left[pair], right[pair]});
        sum_x += left[pair].x + right[pair].x;
    }
    for (Leg& leg : legs) {
        leg.x -= sum_x / static_cast<double>(legs.size());
        if (std::abs(leg.length() / legs.front().length() - 1) > 0.1) {
            throw std::invalid_argument("the legs with '" + legs.front().bumper + "' and '" + leg.bumper +
                                        "' differ in length by more than a tenth; make all legs the same length");
        }
    }
    if (legs.front().x < legs.front().length() / 4) {
        throw std::invalid_argument(
            "its front and rear hips are too close to stand on; put half a leg's length between them");
    }
    return legs;
}
