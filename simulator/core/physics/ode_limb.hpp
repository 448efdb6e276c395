// One limb of a robot in ODE: its joint, the joint's servo and stops, and what the limb touches.
#pragma once

#include <vector>

#include "core/physics/collider.hpp"
#include "core/physics/ode_world.hpp"

namespace simrob::host {

class OdeLimb {
public:
    OdeLimb(WorldState& world_state, Vehicle& vehicle, std::size_t index);

    /// Before a step, with the collider looking at its robot. `allowance` is as Lookahead's.
    void join(OdeWorld& world, Collider& collider, double allowance, double time);
    /// After the step, once the robot and the earlier limbs have moved. Throws InputError if the joint has come apart.
    void follow(const OdeWorld& world, double time);

private:
    struct Foothold {
        Contact contact;
        std::size_t number;  ///< among the world's contacts
    };

    /// In the robot's frame, where it would be with its joint at 0.
    Pose zero_pose() const;
    dJointID add_joint(OdeWorld& world, const Pose& zero) const;
    dJointID add_motor(OdeWorld& world, const Vec3& direction) const;
    double wanted_speed(Eigen::Index axis) const;
    void add_drive(OdeWorld& world, Eigen::Index axis, const Joint::Lever& lever);
    void add_friction(OdeWorld& world, const Joint::Lever& lever) const;
    void add_stop(OdeWorld& world, dJointID joint, Eigen::Index axis, const Joint::Lever& lever) const;
    void add_contacts(OdeWorld& world, Collider& collider, double allowance, double time);

    WorldState& world_state_;
    Vehicle& vehicle_;
    Limb& limb_;
    Piece piece_;
    double step_ = 0;
    double gain_ = 0;  ///< a position servo's speed for a unit of error, 1/s
    std::vector<const dJointFeedback*> efforts_;
    std::vector<Foothold> footholds_;
};

}  // namespace simrob::host
