// A rigid piece of a robot that hangs on a joint, and its state.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/contact.hpp"
#include "core/physics/hull.hpp"
#include "core/physics/joint.hpp"
#include "core/physics/mass.hpp"

namespace simrob::host {

struct Limb {
    explicit Limb(const LimbDescription& description);

    Joint joint;
    std::uint32_t parent;  ///< as OwnedShape::part
    Pose mount;
    Hull hull;
    MassProperties mass;
    double radius = 0;  ///< from its centre of mass to its farthest corner
    double friction = 0;
    bool is_foot = false;
    std::vector<bool> collides_with;  ///< for the body and each earlier limb

    Pose on_body;  ///< in the robot's frame, so that it goes along when the robot is carried
    Motion motion;
    Vec3 position;                     ///< of its joint, as are the next three
    Vec3 speed = Vec3::Zero();         ///< over the last step
    Vec3 target;                       ///< a position or a speed, as its servo takes
    Vec3 target_error = Vec3::Zero();  ///< the servo's noise
    double effort = 0;                 ///< the servo's greatest about any axis, in the last step
    std::vector<Contact> pressing;     ///< all that it touched in the last step, but its own robot
    bool is_standing = false;          ///< it is a foot, and on something level enough
    double slip = 0;                   ///< the speed at which it slid there, times the load, N m/s

    void aim(std::span<const double> values);
    /// A speed servo stops, and a position servo holds on.
    void brake();
};

/// At their joints' starts.
std::vector<Limb> make_limbs(const RobotDescription& robot, bool has_wheels);

/// In the robot's frame, with the joints at these positions.
std::vector<Pose> limb_poses(std::span<const Limb> limbs, std::span<const Vec3> positions);

/// Around all that they can reach, in the robot's frame.
Bounds reach_of(std::span<const Limb> limbs);

}  // namespace simrob::host
