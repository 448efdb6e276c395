#include "core/physics/vehicle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/geometry/model.hpp"
#include "core/model/prefetch.hpp"

namespace simrob::host {
namespace {

/// Actuator errors are drawn at this rate whatever the step and control rate, so those do not change the drift.
constexpr double actuator_noise_rate = 10;  // Hz

}  // namespace

Vehicle::Vehicle(EntityId entity, const RobotEntry& entry, const Model& model)
    : chassis(entry.description),
      limbs(make_limbs(entry.description, !chassis.struts.empty())),
      noise_factor_(model.scenario.noise),
      noise_(model.scenario.seed, "drive/" + entry.name),
      noise_schedule_(actuator_noise_rate) {
    id = entity;
    pose = entry.start;
    for (const PlacedShape& part : chassis.hull) {
        hull.push_back({part});
    }
    const auto add_meshes = [&](const BodyDescription& piece, Hull& parts) {
        for (std::size_t i = 0; i < piece.body.size(); ++i) {
            parts[i].mesh = model.mesh_of(piece.body[i]);
        }
    };
    add_meshes(entry.description, hull);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        add_meshes(entry.description.limbs[i], limbs[i].hull);
    }
    friction = hull_friction;
    mass = entry.description.is_fixed ? MassProperties{infinity} : chassis.mass;
    extent = reach_of(limbs);
    for (const Value& description : entry.description.servos) {
        servos.emplace_back(description);
    }
    for (const PlacedShape& part : hull) {
        extent.extend(part.bounds());
    }
    for (const Strut& strut : chassis.struts) {
        wheels.push_back({.steer = strut.wheel.heading, .compression = strut.rest_compression()});
        const double size = std::max(strut.wheel.radius, strut.wheel.width / 2);
        const std::size_t wheel = wheels.size() - 1;
        extent.extend(Bounds(chassis.true_hub(wheel, 0).array() - size,
                             chassis.true_hub(wheel, strut.max_compression).array() + size));
    }
    if (extent.isEmpty()) extent.extend(Vec3::Zero());
    measure();
}

void Vehicle::draw_noise() {
    const DriveSpec& spec = chassis.drive->spec;
    steer_error_ = noise_factor_ * spec.steer_noise * noise_.normal();
    for (std::size_t i = 0; i < spec.wheel_count; ++i) {
        constexpr double largest_error = 0.9;  // a tyre never runs backwards
        const double own = std::clamp(noise_factor_ * spec.noise * noise_.normal(), -largest_error, largest_error);
        const std::size_t motor = chassis.struts[i].wheel.motor;
        wheels[i].travel_error = motor == i ? own : wheels[motor].travel_error;
    }
    for (std::size_t i = 0; i < spec.wheel_count; ++i) {
        wheels[i].travel_error += chassis.drive->error.wheel_radii[i] * (1 + wheels[i].travel_error);
    }
    for (Limb& limb : limbs) {
        for (Eigen::Index axis = 0; axis < limb.joint.axis_count; ++axis) {
            limb.target_error[axis] = noise_factor_ * limb.joint.noise * noise_.normal();
        }
    }
}

void Vehicle::follow_target(double time, double step) {
    if (noise_schedule_.take_due(time)) draw_noise();
    if (wheels.empty()) return;
    const Drive& drive = *chassis.drive;

    // Speed and turn rate ramp together, at the pace of the wheel that has most to change.
    const double speed_change = target.speed - setpoint.speed;
    const double turn_change = target.turn_rate - setpoint.turn_rate;
    const double rim_change = drive.moves_sideways()
                                  ? drive.spec.rim_speed_for(speed_change, target.left - setpoint.left, turn_change)
                                  : std::abs(speed_change) + std::abs(turn_change) * drive.spec.track / 2;
    if (const double most = drive.spec.max_accel * step; rim_change > most) {
        setpoint.speed += most / rim_change * speed_change;
        setpoint.turn_rate += most / rim_change * turn_change;
        setpoint.left += most / rim_change * (target.left - setpoint.left);
    } else {
        setpoint = {target.speed, target.turn_rate, setpoint.steer, target.left};
    }
    if (drive.spec.max_steer == 0) return;

    const double most = drive.spec.max_steer_rate * step;
    setpoint.steer = std::clamp(target.steer, setpoint.steer - most, setpoint.steer + most);
    if (std::exchange(steered_for_, true_steer()) == true_steer()) return;
    for (std::size_t i = 0; i < drive.wheels.size(); ++i) {
        wheels[i].steer = drive.setting_for(drive.wheels[i], {.steer = true_steer()}).steer;
    }
}

bool Vehicle::actuate(const Actuation& actuation) {
    if (actuation.actuator < servos.size()) {
        servos[actuation.actuator].aim(actuation.values.front());
        return true;
    }
    std::size_t actuator = servos.size();
    for (Limb& limb : limbs) {
        if (!limb.joint.takes_commands() || actuator++ != actuation.actuator) continue;
        limb.aim(actuation.values);
        return true;
    }
    return false;
}

void Vehicle::brake() {
    target = {.steer = target.steer};
    std::ranges::for_each(limbs, &Limb::brake);
}

void Vehicle::halt() {
    motion = {};
    for (Limb& limb : limbs) {
        limb.motion = {};
    }
}

void Vehicle::begin_step(double step) {
    pressing.clear();
    for (Servo& servo : servos) {
        servo.turn(step);
    }
    for (Limb& limb : limbs) {
        limb.pressing.clear();
    }
}

void Vehicle::prefetch() const {
    prefetch_object(*chassis.drive);
    prefetch_start(chassis.struts, wheels, hull);
    nearby.prefetch();
}

double Vehicle::true_steer() const {
    constexpr double mechanical_stop = 85 * degree;
    return std::clamp(setpoint.steer + steer_error_, -mechanical_stop, mechanical_stop);
}

void Vehicle::move_to(const Pose& next) {
    distance += pose.to_local(next.position).head<2>().norm();
    pose = next;
}

Pose Vehicle::hub_pose(std::size_t wheel) const {
    const WheelState& state = wheels[wheel];
    const Vec3 hub = pose.to_parent(chassis.true_hub(wheel, state.compression));
    if (state.steer == 0) return {hub, pose.rotation};
    const double cos = std::cos(state.steer);
    const double sin = std::sin(state.steer);
    Pose steered{hub, pose.rotation};
    steered.rotation.col(0) = pose.turn_to_parent({cos, sin, 0});
    steered.rotation.col(1) = pose.turn_to_parent({-sin, cos, 0});
    return steered;
}

Spheroid Vehicle::tyre(std::size_t wheel) const {
    const Wheel& shape = chassis.struts[wheel].wheel;
    return {hub_pose(wheel), shape.radius, std::min(shape.width / 2, shape.radius)};
}

Pose Vehicle::link_pose(std::size_t link) const {
    if (link == 0) return pose;
    if (link >= first_limb_link()) return pose * limbs[link - first_limb_link()].on_body;
    const std::size_t first_servo = 1 + chassis.drive->wheels.size();
    if (link >= first_servo) return pose * servos[link - first_servo].pose();
    const double cos = std::cos(wheels[link - 1].angle);
    const double sin = std::sin(wheels[link - 1].angle);
    return hub_pose(link - 1) * Pose{Vec3::Zero(), Mat3{{cos, 0, sin}, {0, 1, 0}, {-sin, 0, cos}}};
}

const std::vector<Contact>& Vehicle::pressing_on(std::size_t link) const {
    return link < first_limb_link() ? pressing : limbs[link - first_limb_link()].pressing;
}

void Vehicle::append_shapes(std::vector<OwnedShape>& shapes) const {
    for (const HullPart& part : hull) {
        shapes.push_back(part.placed(pose, id));
    }
    for (std::uint32_t limb = 0; limb < limbs.size(); ++limb) {
        for (const HullPart& part : limbs[limb].hull) {
            shapes.push_back(part.placed(pose * limbs[limb].on_body, id, limb + 1));
        }
    }
}

OwnedShape Vehicle::wheel_shape(std::size_t wheel) const {
    const PlacedShape cylinder = chassis.struts[wheel].wheel.cylinder();
    return {{cylinder.shape, hub_pose(wheel) * cylinder.pose}, id};
}

void Vehicle::note_touch(const Contact& contact, double time, std::uint32_t part) {
    (part == 0 ? pressing : limbs[part - 1].pressing).push_back(contact);
    last_touch_ = Touch{contact.point, time};
    const EntityId other = contact.other;
    constexpr double rebound_time = 0.5;  // s; bouncing off something and into it again is one touch
    std::erase_if(recent_touches_, [&](const RecentTouch& touch) { return time - touch.time > rebound_time; });
    const auto ongoing = std::ranges::find(recent_touches_, other, &RecentTouch::other);
    if (ongoing != recent_touches_.end()) {
        ongoing->time = time;
        return;
    }
    recent_touches_.push_back({other, time});
    ++contacts_;
    if (!first_touched_) first_touched_ = other;
}

void Vehicle::renumber(std::span<const std::optional<EntityId>> new_ids) {
    id = new_ids[id].value_or(id);
    if (first_touched_) first_touched_ = new_ids[*first_touched_];
    std::erase_if(recent_touches_, [&](RecentTouch& touch) { return !new_ids[touch.other]; });
    for (RecentTouch& touch : recent_touches_) {
        touch.other = new_ids[touch.other].value_or(0);
    }
    pressing.clear();
    nearby.forget();
}

}  // namespace simrob::host
