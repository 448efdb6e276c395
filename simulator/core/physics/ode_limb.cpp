#include "core/physics/ode_limb.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

constexpr double servo_lag = 0.025;  // s
/// Nearer than this, a limb counts as touching.
constexpr double skin = 5e-4;  // m

using SetVector = void (*)(dJointID, dReal, dReal, dReal);

void set_vector(SetVector set, dJointID joint, const Vec3& vector) {
    set(joint, vector.x(), vector.y(), vector.z());
}

}  // namespace

OdeLimb::OdeLimb(WorldState& world_state, Vehicle& vehicle, std::size_t index)
    : world_state_(world_state),
      vehicle_(vehicle),
      limb_(vehicle.limbs[index]),
      piece_{vehicle.id, static_cast<std::uint32_t>(index + 1)} {}

Pose OdeLimb::zero_pose() const {
    return limb_.parent > 0 ? vehicle_.limbs[limb_.parent - 1].on_body * limb_.mount : limb_.mount;
}

void OdeLimb::join(OdeWorld& world, Collider& collider, double allowance, double time) {
    step_ = world.step_size();
    gain_ = 1 / std::max(servo_lag + step_ / 2, step_);  // for the error in the middle of the step

    // ODE takes a joint's geometry from where the bodies are as it is made. Their true poses would build in any drift.
    const Pose zero = vehicle_.pose * zero_pose();
    world.place(piece_, zero);
    dJointID joint = add_joint(world, zero);
    world.place(piece_, vehicle_.pose * limb_.on_body);

    efforts_.clear();
    for (Eigen::Index axis = 0; axis < limb_.joint.axis_count; ++axis) {
        Joint::Lever lever = limb_.joint.lever(axis, limb_.position);
        lever.direction = zero.turn_to_parent(lever.direction);
        add_drive(world, axis, lever);
        add_friction(world, lever);
        add_stop(world, joint, axis, lever);
    }
    add_contacts(world, collider, allowance, time);
}

dJointID OdeLimb::add_joint(OdeWorld& world, const Pose& zero) const {
    constexpr std::array makers{dJointCreateHinge, dJointCreateSlider, dJointCreateUniversal, dJointCreateBall};
    const Joint::Kind kind = limb_.joint.kind;
    dJointID joint = world.add(makers[static_cast<std::size_t>(kind)], piece_, {piece_.owner, limb_.parent});
    const Mat3 axes = zero.rotation * limb_.joint.axes;
    if (kind == Joint::Kind::hinge) {
        set_vector(dJointSetHingeAnchor, joint, zero.position);
        set_vector(dJointSetHingeAxis, joint, axes.col(0));
    } else if (kind == Joint::Kind::slider) {
        set_vector(dJointSetSliderAxis, joint, axes.col(0));
    } else if (kind == Joint::Kind::universal) {
        set_vector(dJointSetUniversalAnchor, joint, zero.position);
        set_vector(dJointSetUniversalAxis1, joint, axes.col(1));  // the one that is fixed in the first body
        set_vector(dJointSetUniversalAxis2, joint, axes.col(0));
    } else {
        set_vector(dJointSetBallAnchor, joint, zero.position);
    }
    return joint;
}

/// Drives and stops are joints of their own: where ODE has both in one, it applies the full torque blindly at a stop.
dJointID OdeLimb::add_motor(OdeWorld& world, const Vec3& direction) const {
    const bool slides = limb_.joint.kind == Joint::Kind::slider;
    dJointID motor = world.add(slides ? dJointCreateLMotor : dJointCreateAMotor, piece_, {piece_.owner, limb_.parent});
    (slides ? dJointSetLMotorNumAxes : dJointSetAMotorNumAxes)(motor, 1);
    (slides ? dJointSetLMotorAxis : dJointSetAMotorAxis)(motor, 0, in_world_frame, direction.x(), direction.y(),
                                                         direction.z());
    return motor;
}

double OdeLimb::wanted_speed(Eigen::Index axis) const {
    const Joint& joint = limb_.joint;
    double aim = limb_.target[axis] + limb_.target_error[axis];
    if (const auto& mimic = joint.mimic) {
        const Limb& leader = vehicle_.limbs[mimic->limb];
        const double soon = leader.position[0] + leader.speed[0] / gain_;  // so that it does not lag behind
        aim = std::clamp(mimic->multiplier * soon + mimic->offset, joint.least[0], joint.most[0]);
    }
    const double speed = joint.servo == Joint::Servo::position ? gain_ * (aim - limb_.position[axis]) : aim;
    return std::clamp(speed, -joint.max_speed, joint.max_speed);
}

/// An implicit damper towards the wanted speed. So a position servo is a spring and damper with a cap.
void OdeLimb::add_drive(OdeWorld& world, Eigen::Index axis, const Joint::Lever& lever) {
    const Joint& joint = limb_.joint;
    if (joint.servo == Joint::Servo::none) return;
    dJointID motor = add_motor(world, lever.direction);
    const auto set = joint.kind == Joint::Kind::slider ? dJointSetLMotorParam : dJointSetAMotorParam;
    set(motor, dParamVel, wanted_speed(axis) * lever.gearing);
    set(motor, dParamFMax, joint.max_effort);
    set(motor, dParamCFM, gain_ / joint.stiffness);
    efforts_.push_back(&world.measure(motor));
}

void OdeLimb::add_friction(OdeWorld& world, const Joint::Lever& lever) const {
    const auto set = limb_.joint.kind == Joint::Kind::slider ? dJointSetLMotorParam : dJointSetAMotorParam;
    if (limb_.joint.friction > 0) set(add_motor(world, lever.direction), dParamFMax, limb_.joint.friction);
    if (limb_.joint.damping == 0) return;
    dJointID damper = add_motor(world, lever.direction);
    set(damper, dParamFMax, dInfinity);
    set(damper, dParamCFM, 1 / limb_.joint.damping);
}

/// ODE's stops act only once they are passed. So this one is put a unit past the joint, where its ERP is the distance
/// that the joint must go back in this step. A negative one lets it go on, up to the true stop.
void OdeLimb::add_stop(OdeWorld& world, dJointID joint, Eigen::Index axis, const Joint::Lever& lever) const {
    constexpr double least_reach = 0.01;
    constexpr double recovery_share = 0.3;  // of an overshoot, in each step
    const double below = limb_.position[axis] - limb_.joint.least[axis];
    const double above = limb_.joint.most[axis] - limb_.position[axis];
    if (limb_.joint.least[axis] == limb_.joint.most[axis]) {
        const auto set = limb_.joint.kind == Joint::Kind::slider ? dJointSetLMotorParam : dJointSetAMotorParam;
        dJointID lock = add_motor(world, lever.direction);
        set(lock, dParamFMax, dInfinity);
        set(lock, dParamVel, above * lever.gearing * recovery_share / step_);
        return;
    }
    const double gap = std::min(below, above);
    const double towards = below < above ? -1 : 1;
    const double approach = std::max({towards * limb_.speed[axis], towards * wanted_speed(axis), 0.0});
    if (gap > least_reach + 2 * approach * step_) return;

    const bool slides = limb_.joint.kind == Joint::Kind::slider;
    dJointID stop = slides ? joint : add_motor(world, lever.direction);
    const auto set = slides ? dJointSetSliderParam : dJointSetAMotorParam;
    set(stop, below < above ? dParamLoStop : dParamHiStop, (slides ? dJointGetSliderPosition(joint) : 0) - towards);
    set(stop, dParamStopERP, -gap * lever.gearing * (gap < 0 ? recovery_share : 1));
}

void OdeLimb::add_contacts(OdeWorld& world, Collider& collider, double allowance, double time) {
    footholds_.clear();
    limb_.is_standing = false;
    for (const Contact& contact : collider.limb_contacts(piece_.part)) {
        if (!world.may_close(piece_, contact, allowance)) continue;
        const std::optional<std::size_t> number =
            world.join_rigidly(piece_, contact, std::min(limb_.friction, world_state_.friction_at(contact)));
        if (contact.other == vehicle_.id) continue;

        const bool stands = limb_.is_foot && !world_state_.is_robot(contact.other) && !is_too_steep_for_feet(contact);
        if (stands && number) footholds_.push_back({contact, *number});
        if (-contact.depth > skin) continue;
        if (stands) {
            limb_.is_standing = true;
            limb_.pressing.push_back(contact);
        } else {
            world_state_.note_touch(vehicle_, contact, time, piece_.part);
        }
    }
}

void OdeLimb::follow(const OdeWorld& world, double time) {
    limb_.on_body = vehicle_.pose.relative(world.pose_of(piece_));
    const Pose offset = zero_pose().relative(limb_.on_body);
    const Vec3 position = limb_.joint.position_at(offset, limb_.position);
    limb_.speed = (position - limb_.position) / step_;
    limb_.position = position;

    limb_.effort = limb_.slip = 0;
    for (const dJointFeedback* effort : efforts_) {
        limb_.effort =
            std::max(limb_.effort, Vec3(limb_.joint.kind == Joint::Kind::slider ? effort->f1 : effort->t1).norm());
    }
    for (const auto& [contact, number] : footholds_) {
        const Vec3 velocity = world.relative_velocity(piece_, contact);
        limb_.slip += world.force_at(number).dot(contact.normal) * velocity.cross(contact.normal).norm();
    }

    const Pose error = limb_.joint.offset_at(position).relative(offset);
    constexpr double least_trace = 2.8;  // that of a turn by 26 deg
    if (error.position.norm() < 0.1 * vehicle_.extent.sizes().maxCoeff() + 0.01 && error.rotation.trace() > least_trace)
        return;
    const RobotEntry& entry = world_state_.scenario().robots[&vehicle_ - world_state_.vehicles.data()];
    throw InputError(entry.description.limbs[piece_.part - 1].location,
                     fmt::format("the simulation became unstable at {:.2f} s: the joint '{}' came apart. Shorten "
                                 "`physics.step`, lower its speed and torque, or give its links more similar masses",
                                 time, limb_.joint.name));
}

}  // namespace simrob::host
