// Wheels that turn as one, of a vehicle that is a single ODE body: a lone wheel, or a side of a skid drive. Each is a
// soft contact whose softness is the suspension and whose surface motion is the motor. Their spin is integrated here,
// beside ODE.
#pragma once

#include <span>
#include <vector>

#include "core/physics/collider.hpp"
#include "core/physics/ode_world.hpp"

namespace simrob::host {

class OdeWheels {
public:
    /// Those of a vehicle, with its casters.
    static std::vector<OdeWheels> of(Vehicle& vehicle);

    /// Before a step, with the collider looking at the vehicle: joins it to what the tyres touch, and appends to
    /// `struck` what they ran into.
    void join(OdeWorld& world, const WorldState& world_state, Collider& collider, std::vector<Contact>& struck);

    /// After the step: spins the wheels according to the forces that they met.
    void spin(const OdeWorld& world);

private:
    /// A contact that a tyre rolls on.
    struct Tread {
        WheelState* tyre = nullptr;
        Contact contact;
        Vec3 forward;
        Vec3 velocity;  ///< of the vehicle there, against the surface
        double load = 0;
        double stiffness = 0;
        double grip = 0;         ///< the most force that friction gives, N
        std::size_t number = 0;  ///< among the world's soft contacts

        double traction(const OdeWorld& world) const { return world.force_at(number).dot(forward); }
    };

    OdeWheels(Vehicle& vehicle, std::size_t first);

    void run_motor(double step);
    void touch(std::size_t wheel, OdeWorld& world, const WorldState& world_state, Collider& collider,
               std::vector<Contact>& struck);
    double tread_speed() const { return motor_spin_ * radius_ * (1 + state_.travel_error); }
    double fastest_sliding() const;
    void set_friction(const Tread& tread, double step, SoftContact& soft) const;
    void anchor(WheelState& tyre, const OdeWorld& world, bool motor_stalls) const;

    Vehicle& vehicle_;
    const Strut& strut_;  ///< of the first, which the others are like but for their loads
    WheelState& state_;
    boost::container::small_vector<std::size_t, 2> wheels_;  ///< as Vehicle::wheels
    double radius_;                                          ///< as Wheel::rolling_radius
    double max_torque_ = 0;                                  ///< of all together, as is the inertia
    double inertia_ = 0;
    Setpoint setpoint_{infinity};  ///< the latest
    double wanted_spin_ = 0;       ///< for that

    // In the step at hand.
    double torque_limit_ = infinity;  ///< none while the brake holds wheels that have stopped
    double motor_spin_ = 0;           ///< what the motor can reach
    double grip_ = 0;                 ///< of all treads
    boost::container::small_vector<Tread, 1> treads_;
};

}  // namespace simrob::host
