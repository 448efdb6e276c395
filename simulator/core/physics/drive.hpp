// A drive kind: where its wheels are, and how they must turn for the robot to move as commanded.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/model/fields.hpp"
#include "core/model/robot.hpp"
#include "core/model/scenario.hpp"

namespace simrob::host {

struct Wheel {
    std::string name;
    Vec2 position;  ///< in the robot's frame
    double radius = 0;
    double width = 0;
    bool driven = false;
    bool caster = false;     ///< a ball that carries load and has no grip
    std::size_t motor = 0;   ///< the first wheel on the same motor, whose noise it shares
    bool is_geared = false;  ///< to that wheel, so that they turn alike
    bool scrubs = false;     ///< it slides sideways whenever the robot turns
    double heading = 0;      ///< the way that it rolls, from the robot's x
    /// With rollers it grips only at this angle to its heading, and moves freely across that.
    std::optional<double> grip_angle = {};

    /// Its hub, in the robot's frame.
    Pose rest_pose() const { return {{position.x(), position.y(), radius}, rotation_from(heading)}; }
    /// How far its grip takes it for each radian.
    double rolling_radius() const { return grip_angle ? radius * std::cos(*grip_angle) : radius; }

    /// In the frame of its hub, whose y is the axle.
    PlacedShape cylinder() const {
        return {Shape::cylinder(radius, width), {Vec3::Zero(), Mat3{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}};
    }
};

/// What the motors aim for. A drive uses either the turn rate or the steering angle.
struct Setpoint {
    double speed = 0;
    double turn_rate = 0;
    double steer = 0;
    double left = 0;  ///< the sideways speed

    bool operator==(const Setpoint&) const = default;
};

struct WheelSetting {
    double steer = 0;
    double rim_speed = 0;  ///< m/s
};

/// A step of the robot's origin along a circle.
struct Arc {
    double distance = 0;
    double turn = 0;
    double left = 0;  ///< the distance sideways
};

/// How a robot differs from its description, as shares. Its controller and its odometry are not told.
struct SystematicError {
    std::vector<double> wheel_radii;  ///< as Drive::wheels
    double track = 0;                 ///< and the wheelbase, by the same share
};

/// For each wheel. A zero asks for a default that suits the robot's mass.
struct Suspension {
    double sag = 0;            ///< how far the default stiffness sinks under the robot's weight
    double damping_ratio = 0;  ///< of the default damping
    double stiffness = 0;      ///< N/m
    double damping = 0;        ///< N s/m
    double travel = 0;         ///< from the rest position up to the bump stop
};

class Drive {
public:
    using Base = Drive;
    using Site = RobotDescription;

    virtual ~Drive() = default;

    DriveSpec spec;
    std::vector<Wheel> wheels;  ///< left then right, front first
    double max_torque = 0;      ///< at each driven wheel; 0 for the default
    Suspension suspension;
    SystematicError error;

    /// The nearest that the drive can do. The command has one of the forms in `spec`.
    virtual Setpoint setpoint_for(const Command& command) const = 0;
    virtual WheelSetting setting_for(const Wheel& wheel, const Setpoint& setpoint) const = 0;
    /// How the robot moves if no wheel slips, from how far each wheel's rim has turned.
    virtual Arc arc_for(std::span<const double> rim_travel, double steer) const = 0;
    /// The supports that it needs besides its wheels, under a body with this extent.
    virtual std::vector<Wheel> casters_for(const Bounds& /*body*/) const { return {}; }

    bool moves_sideways() const { return !wheels.empty() && wheels.front().grip_angle.has_value(); }

    /// Tells it what each wheel carries on level ground, before it is used.
    virtual void take_loads(std::span<const double> /*newtons*/) {}

protected:
    /// Reads the keys that all drives share. Returns the wheels' width.
    double read_common_keys(Fields& fields);
};

/// Builds the drive that a robot file's `drive` describes.
std::shared_ptr<Drive> make_drive(const RobotDescription& robot);

}  // namespace simrob::host
