// A robot's mechanics, with a default for everything that its file leaves out.
#pragma once

#include <memory>
#include <vector>

#include "core/model/scenario.hpp"
#include "core/physics/drive.hpp"
#include "core/physics/mass.hpp"

namespace simrob::host {

/// A wheel or caster on its spring. The spring is shortened by `compression` from its full length.
struct Strut {
    Wheel wheel;
    double stiffness = 0;       ///< N/m
    double tyre_stiffness = 0;  ///< N/m
    double damping_time = 0;    ///< damping over stiffness, s
    double rest_load = 0;       ///< N, on level ground
    double max_compression = 0;
    double max_torque = 0;
    double inertia = 0;  ///< of the wheel about its axle

    double rest_compression() const { return rest_load / stiffness; }

    /// In the robot's frame. At rest, the robot's origin is exactly on the ground.
    Vec3 hub(double compression) const {
        const double height = wheel.radius - rest_load / tyre_stiffness + compression - rest_compression();
        return {wheel.position.x(), wheel.position.y(), height};
    }
};

struct Chassis {
    explicit Chassis(const RobotDescription& description);

    std::shared_ptr<Drive> drive;  ///< never changed once the chassis is built, so copies share it
    std::vector<PlacedShape> hull;
    MassProperties mass;        ///< of the body and wheels
    double whole_mass = 0;      ///< with the limbs
    std::vector<Strut> struts;  ///< the drive's wheels, then its casters

    /// As Strut::hub, but with the drive's systematic error.
    Vec3 true_hub(std::size_t strut, double compression) const {
        Vec3 hub = struts[strut].hub(compression);
        if (!struts[strut].wheel.caster) hub.head<2>() *= 1 + drive->error.track;
        return hub;
    }
};

}  // namespace simrob::host
