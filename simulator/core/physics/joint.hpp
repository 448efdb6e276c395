// A joint of a robot: how it can move, and the servo that moves it.
#pragma once

#include <optional>

#include "core/model/robot.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

/// Its position has a value for each axis, and zeros after those: metres for a slider, and otherwise radians. It turns
/// about the first axis, then about the second as that has carried it, and then about the third.
struct Joint {
    enum class Kind { hinge, slider, universal, ball };
    enum class Servo { none, position, speed };

    /// From a link's `joint`.
    Joint(const Value& description, const std::string& link_name);

    std::string name;
    Kind kind = Kind::hinge;
    Eigen::Index axis_count = 1;
    Mat3 axes;  ///< a right-handed basis, in the link's frame
    Vec3 least = Vec3::Constant(-infinity);
    Vec3 most = Vec3::Constant(infinity);
    Vec3 start = Vec3::Zero();

    Servo servo = Servo::none;
    double max_effort = 0;  ///< N m, or N for a slider
    double max_speed = 0;
    double stiffness = 0;  ///< the servo's effort for a unit of error
    double damping = 0;    ///< the effort against a unit of speed
    double friction = 0;   ///< the effort against any motion
    double noise = 0;      ///< standard deviation of what the servo aims for
    double sigma = 0;      ///< and of the reading

    /// Its servo aims for the position of another joint, and takes no commands.
    struct Mimic {
        Value joint;
        double multiplier = 1;
        double offset = 0;
        std::size_t limb = 0;  ///< that has the other joint; `make_limbs` finds it
    };
    std::optional<Mimic> mimic;

    bool takes_commands() const { return servo != Servo::none && !mimic; }

    /// Where the link is, in the frame that it has with the joint at 0.
    Pose offset_at(const Vec3& position) const;
    /// The reverse. Angles are within half a turn of those of `near`.
    Vec3 position_at(const Pose& offset, const Vec3& near) const;

    /// What moves one axis alone, in the same frame.
    struct Lever {
        Vec3 direction;
        double gearing;  ///< the speed along that direction, for a unit of the axis's own
    };
    Lever lever(Eigen::Index axis, const Vec3& position) const;

    std::optional<ActuatorSpec> actuator() const;
};

}  // namespace simrob::host
