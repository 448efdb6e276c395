// A pan servo: a link that turns about its own z axis, for sensors to be mounted on.
#pragma once

#include "core/model/robot.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

class Servo {
public:
    /// From an item of a robot's `servos`.
    explicit Servo(const Value& description);

    ActuatorSpec spec;
    Pose mount;  ///< in the robot's frame, at an angle of 0

    double angle() const { return angle_; }
    Pose pose() const { return mount * Pose{Vec3::Zero(), rotation_from(angle_)}; }

    void aim(double angle);
    void turn(double step);

private:
    double angle_ = 0;
    double target_ = 0;
};

}  // namespace simrob::host
