#include "core/physics/joint.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

/// Beyond this, a ball joint's first and third axes come too close to be told apart.
constexpr double widest_ball_swing = 80 * degree;

Mat3 turn_about(const Vec3& axis, double angle) {
    return Eigen::AngleAxisd(angle, axis).toRotationMatrix();
}

Vec3 read_direction(const Value& value) {
    if (value.is_scalar()) return read_axis(value);
    const Vec3 direction = read_point(value);
    if (direction.norm() < 1e-6) value.fail("this has no direction; write x, y, z, or numbers such as [0, 1, 0]");
    return direction.normalized();
}

Mat3 read_axes(Fields& fields, Joint::Kind kind) {
    if (kind == Joint::Kind::ball) return Mat3::Identity();
    const Vec3 first = read_direction(fields.required("axis"));
    const Vec3 second =
        kind == Joint::Kind::universal ? read_direction(fields.required("second_axis")) : first.unitOrthogonal();
    if (std::abs(first.dot(second)) > 1e-3) fields.required("second_axis").fail("make it perpendicular to `axis`");
    const Vec3 third = first.cross(second).normalized();
    Mat3 axes;
    axes << first, third.cross(first), third;
    return axes;
}

/// `value` is for all axes, or is a list of one for each. `depth` is how many lists deep the former is.
Value for_axis(const Value& value, int depth, Eigen::Index axis, const Joint& joint) {
    const bool is_listed = value.is_list() && (depth == 0 || (!value.children.empty() && value.children[0].is_list()));
    if (!is_listed) return value;
    if (std::ssize(value.children) != joint.axis_count)
        value.fail("give one value for all of the joint's axes, or one value for each axis");
    return value.children[axis];
}

void read_range(Fields& fields, const NumberRule& unit, Joint& joint) {
    const Value* range = joint.kind == Joint::Kind::slider ? &fields.required("range") : fields.optional("range");
    const Value* start = fields.optional("start");
    for (Eigen::Index axis = 0; axis < joint.axis_count; ++axis) {
        double& least = joint.least[axis];
        double& most = joint.most[axis];
        const bool must_be_limited =
            joint.kind == Joint::Kind::ball && axis == 1 && (range != nullptr || joint.servo != Joint::Servo::none);
        if (range != nullptr) {
            const Value given = for_axis(*range, 1, axis, joint);
            const std::vector<double> ends = read_numbers(given, 2, unit, "[minimum, maximum]");
            std::tie(least, most) = ends[0] == ends[1] ? std::pair(ends[0], ends[1]) : read_interval(given, unit);
            if (must_be_limited && std::max(-least, most) > widest_ball_swing + 1e-9) {
                range->fail("a ball joint turns at most 80deg each way about y; give a range for each of x, y and z");
            }
        } else if (must_be_limited) {
            std::tie(least, most) = std::pair(-widest_ball_swing, widest_ball_swing);
        }
        const NumberRule within = unit.between(std::max(least, unit.least), std::min(most, unit.most));
        joint.start[axis] =
            start != nullptr ? within.read(for_axis(*start, 0, axis, joint)) : std::clamp(0.0, least, most);
    }
}

void read_servo(Fields& fields, const NumberRule& unit, Joint& joint) {
    const bool slides = joint.kind == Joint::Kind::slider;
    const char* cap = slides ? "max_force" : "max_torque";
    joint.servo = fields.optional(cap) != nullptr ? Joint::Servo::position : Joint::Servo::none;
    if (const Value* servo = fields.optional("servo")) {
        joint.servo = static_cast<Joint::Servo>(find_name({"none", "position", "speed"}, *servo, "servo"));
    }
    const NumberRule strength = rule::number.between(1e-9, 1e9);
    joint.damping = fields.number("damping", strength.at_least(0), 0);
    if (joint.servo == Joint::Servo::none) {
        for (const char* key : {"max_speed", "stiffness", "noise"}) {
            const Value* unused = fields.optional(key);
            if (unused == nullptr || fields.optional("servo") != nullptr) continue;  // `servo: none` switches one off
            unused->fail(std::string("this key needs a servo; add `") + cap + "` to give the joint one");
        }
        return;
    }
    const NumberRule speed = (slides ? rule::speed : rule::turn_rate).between(1e-6, 100);
    joint.max_effort = fields.number(cap, slides ? strength : rule::torque);
    joint.max_speed = fields.number("max_speed", speed, slides ? 1 : 10);
    joint.stiffness = fields.number("stiffness", strength, joint.max_effort / (slides ? 1e-3 : degree));
    joint.noise = fields.number("noise", (joint.servo == Joint::Servo::speed ? speed : unit).between(0, 1), 0);
}

Joint::Mimic read_mimic(const Value& value, const NumberRule& unit, const Joint& joint) {
    if (joint.servo != Joint::Servo::position || joint.axis_count > 1)
        value.fail("only a hinge or slider with a position servo can follow another; add `max_torque` or `max_force`");
    if (!value.is_map()) return {value};
    Fields fields(value);
    Joint::Mimic mimic{fields.required("joint"), fields.number("multiplier", rule::number.between(-1e4, 1e4), 1),
                       fields.number("offset", unit, 0)};
    fields.finish();
    return mimic;
}

}  // namespace

Joint::Joint(const Value& description, const std::string& link_name) {
    Fields fields(description);
    name = fields.text("name", link_name);
    kind =
        static_cast<Kind>(find_name({"hinge", "slider", "universal", "ball"}, fields.required("type"), "joint type"));
    axis_count = kind == Kind::ball ? 3 : kind == Kind::universal ? 2 : 1;
    axes = read_axes(fields, kind);
    const NumberRule unit =
        kind == Kind::slider ? rule::length.between(-100, 100) : rule::angle.between(-4 * pi, 4 * pi);
    read_servo(fields, unit, *this);
    read_range(fields, unit, *this);
    if (const Value* leader = fields.optional("mimic")) mimic = read_mimic(*leader, unit, *this);
    friction = fields.number("friction", rule::number.between(0, 1e9), 0);
    sigma = fields.number("sigma", unit.at_least(0), 0);
    fields.finish();
}

Pose Joint::offset_at(const Vec3& position) const {
    if (kind == Kind::slider) return {position[0] * axes.col(0)};
    Pose offset;
    for (Eigen::Index axis = 0; axis < axis_count; ++axis) {
        offset.rotation *= turn_about(axes.col(axis), position[axis]);
    }
    return offset;
}

Vec3 Joint::position_at(const Pose& offset, const Vec3& near) const {
    if (kind == Kind::slider) return {offset.position.dot(axes.col(0)), 0, 0};
    const Mat3 turn = axes.transpose() * offset.rotation * axes;  // Rx Ry Rz
    Vec3 angles(std::atan2(turn(2, 1), turn(1, 1)), 0, 0);
    if (kind == Kind::universal) angles[1] = std::atan2(turn(0, 2), turn(0, 0));
    if (kind == Kind::ball) {
        angles = {std::atan2(-turn(1, 2), turn(2, 2)), std::asin(std::clamp(turn(0, 2), -1.0, 1.0)),
                  std::atan2(-turn(0, 1), turn(0, 0))};
    }
    return near + (angles - near).unaryExpr(&wrap_angle);
}

Joint::Lever Joint::lever(Eigen::Index axis, const Vec3& position) const {
    const Vec3 first = axes.col(0);
    if (axis == 0 && kind != Kind::ball) return {first, 1};
    const Vec3 second = turn_about(first, position[0]) * axes.col(1);
    if (axis == 1) return {second, 1};

    // A ball's first and third axes are not square to each other, so each is moved square to the other two.
    const Vec3 third = offset_at(position).turn_to_parent(axes.col(2));
    return {axis == 0 ? second.cross(third) : first.cross(second), std::cos(position[1])};
}

std::optional<ActuatorSpec> Joint::actuator() const {
    const auto count = static_cast<std::size_t>(axis_count);
    if (!takes_commands()) return std::nullopt;
    if (servo == Servo::speed) return ActuatorSpec{name, "joint_speed", count, -max_speed, max_speed};
    ActuatorSpec spec{name,     "joint", count, least.head(axis_count).minCoeff(), most.head(axis_count).maxCoeff(),
                      max_speed};
    for (Eigen::Index axis = 0; axis < axis_count; ++axis) {
        spec.axis_limits.emplace_back(least[axis], most[axis]);
    }
    return spec;
}

}  // namespace simrob::host
