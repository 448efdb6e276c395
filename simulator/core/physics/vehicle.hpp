// A robot's state, whichever engine moves it.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/contact.hpp"
#include "core/model/random.hpp"
#include "core/model/schedule.hpp"
#include "core/model/snapshot.hpp"
#include "core/physics/chassis.hpp"
#include "core/physics/limb.hpp"
#include "core/physics/moving_body.hpp"
#include "core/physics/servo.hpp"

namespace simrob::host {

class Model;

struct WheelState {
    double angle = 0;  ///< accumulates; positive forwards
    double spin = 0;   ///< rad/s
    double steer = 0;
    double compression = 0;
    double travel_error = 0;     ///< the tyre covers 1 + this times what its rim turns; no encoder can see it
    double traction_used = 0;    ///< share of the grip that the last step spent on driving or braking
    Vec3 strain = Vec3::Zero();  ///< how far a stopped tyre has been pulled from where it stopped
};

class Vehicle : public MovingBody {
public:
    Vehicle(EntityId entity, const RobotEntry& entry, const Model& model);

    Chassis chassis;
    std::vector<WheelState> wheels;  ///< as Chassis::struts
    std::vector<Servo> servos;
    std::vector<Limb> limbs;
    std::vector<Contact> pressing;       ///< what its body and wheels ran into in the last step
    Setpoint target;                     ///< what was commanded
    Setpoint setpoint;                   ///< where the servos have got to
    double speed = 0;                    ///< true, of the origin along the robot's x
    double side_speed = 0;               ///< true, along its y; 0 unless its drive moves sideways
    double turn_rate = 0;                ///< true, about the robot's z
    double unwrapped_yaw = 0;            ///< only the kinematic engine keeps it
    double distance = 0;                 ///< true path length
    double closest_approach = infinity;  ///< the least gap to any person so far

    /// Moves the setpoint towards the target within the drive's rate limits, and steers the wheels.
    /// A `step` of infinity gets there at once.
    void follow_target(double time, double step);

    /// Its servos and joints come first among RobotModel::actuators. Returns false for any other.
    bool actuate(const Actuation& actuation);
    void brake();
    /// Takes all its motion away at once.
    void halt();

    /// What is the same in every engine: call before each step.
    void begin_step(double step);

    /// Asks for the memory that it points to, ahead of a step.
    void prefetch() const;

    void move_to(const Pose& next);
    double true_steer() const;

    /// The hub, steered but not spun.
    Pose hub_pose(std::size_t wheel) const;
    Spheroid tyre(std::size_t wheel) const;
    /// As RobotModel::links.
    Pose link_pose(std::size_t link) const;
    std::size_t first_limb_link() const { return 1 + chassis.drive->wheels.size() + servos.size(); }
    /// What a link touched in the last step. Wheels and servos count as the body.
    const std::vector<Contact>& pressing_on(std::size_t link) const;
    /// Its hull and then its limbs', in the world's frame.
    void append_shapes(std::vector<OwnedShape>& shapes) const;
    /// As others see and touch it.
    OwnedShape wheel_shape(std::size_t wheel) const;
    bool is_fixed() const { return mass.mass == infinity; }

    /// Call in each step in which it touches something that it should not. `part` is its own, as OwnedShape::part.
    void note_touch(const Contact& contact, double time, std::uint32_t part);
    int contacts() const { return contacts_; }
    std::optional<EntityId> first_touched() const { return first_touched_; }
    const std::optional<Touch>& last_touch() const { return last_touch_; }

    /// For when objects have come or gone. `new_ids` is by old id, and has nothing for what has gone.
    void renumber(std::span<const std::optional<EntityId>> new_ids);

private:
    void draw_noise();

    struct RecentTouch {
        EntityId other;
        double time;
    };

    double noise_factor_;
    RandomStream noise_;
    Schedule noise_schedule_;
    double steer_error_ = 0;
    double steered_for_ = infinity;  ///< the angle that the wheels were last set for
    std::vector<RecentTouch> recent_touches_;
    int contacts_ = 0;
    std::optional<EntityId> first_touched_;
    std::optional<Touch> last_touch_;
};

}  // namespace simrob::host
