// One wheel of a vehicle that is a single ODE body. The wheel is a contact joint whose softness is the suspension
// and whose surface motion is the motor; its spin is integrated here, beside ODE.
#pragma once

#include <span>
#include <vector>

#include "physics/ode_world.hpp"

namespace simrob {

class OdeWheel {
public:
    OdeWheel(Vehicle& vehicle, std::size_t index, double step);

    /// Before a step: joins the vehicle to what the tyre touches, and returns through `struck` what it ran into.
    void join(OdeWorld& world, const Arena& arena, const Vec3& axle, std::span<const Contact> contacts,
              std::vector<Contact>& struck);
    /// After the step: spins the wheel according to the forces that it met.
    void spin(const OdeWorld& world);

private:
    /// A contact that the wheel rolls on.
    struct Tread {
        Contact contact;
        Vec3 forward;
        double load = 0;
        double grip = 0;  ///< the most force that friction gives, N
        const dJointFeedback* force = nullptr;
    };

    void run_motor();
    void set_friction(const Tread& tread, const Vec3& velocity, double total_load, dSurfaceParameters& surface) const;

    Vehicle& vehicle_;
    const Strut& strut_;
    WheelState& state_;
    double step_;
    double torque_limit_ = infinity;  ///< none while the brake holds a wheel that has stopped
    double motor_spin_ = 0;           ///< what the motor can reach within this step
    double traction_used_ = 0;        ///< share of the grip that the last step spent on driving or braking
    Vec3 strain_ = Vec3::Zero();      ///< how far a stopped tyre has been pulled from where it stopped
    std::vector<Tread> treads_;
};

}  // namespace simrob
