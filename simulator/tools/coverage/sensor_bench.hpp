// A robot that stands still on an empty floor, with its range sensors free of noise, and a target to move around it.
#pragma once

#include <memory>
#include <vector>

#include "core/sensors/sensor.hpp"
#include "tools/coverage/target.hpp"
#include "tools/coverage/wedge.hpp"

namespace simrob::host::coverage {

/// One way in which a sensor points. A laser has one for each beam, and a sensor on a servo one for each angle.
struct Aim {
    Pose pose;  ///< in the robot's frame
    Wedge wedge;
    double empty_reading = 0;  ///< without the target: infinity, unless the floor or the robot itself echoes
};

/// Neighbouring aims from one point, which one test can rule out together.
struct Fan {
    Wedge wedge;
    std::vector<Aim> aims;
    double reach = 0;               ///< beyond this, all are out of range or blocked
    double least_slope = infinity;  ///< how much the lowest ray rises in a metre along the floor
};

/// A sonar, an infrared ranger or a laser.
struct Ranger {
    SensorSpec spec;
    std::shared_ptr<Sensor> sensor;  ///< it gives one range; a laser is built with one beam, which takes each aim
    double half_cone = 0;            ///< 0 for a ray
    bool sees_self = true;
    bool on_servo = false;
    Aim at_rest{{}, {{}, 0}};  ///< along its own x axis
    std::vector<Fan> fans;
};

class SensorBench {
public:
    /// Checks the robot as a run would.
    SensorBench(const RobotDescription& robot, const Target& target, bool has_floor);

    const RobotModel& model() const { return models_.front(); }
    const Eigen::AlignedBox2d& footprint() const { return footprint_; }
    const std::vector<Ranger>& rangers() const { return rangers_; }

    /// Whether, at some aim, it reads the range of a target at `place`, which must be outside the footprint.
    bool sees_target_at(const Ranger& ranger, const Vec2& place);

    /// The upright slice through its beam at rest, as far as a target could be seen: the sensor, then the far edge.
    std::vector<Vec3> beam_section(const Ranger& ranger);

private:
    void put_target(const Vec2& place);
    void remove_target();
    void add_ranger(const SensorSpec& spec, Value description);
    void add_fans(Ranger& ranger, const Pose& pose);
    Aim take_aim(const Ranger& ranger, const Pose& pose);
    double read(const Ranger& ranger, const Pose& pose);
    bool may_reach_target(const Fan& fan, const Vec2& place) const;
    bool reads_target(const Ranger& ranger, const Aim& aim);

    Target target_;
    WorldState world_state_;
    std::vector<RobotModel> models_;  ///< just the one
    Media media_;
    Scene scene_;
    View view_;
    Noise no_noise_{RandomStream(0, "coverage"), 0};
    Eigen::AlignedBox2d footprint_;
    double target_radius_;  ///< seen from above
    std::vector<Ranger> rangers_;
    std::vector<double> reading_{0.0};
};

}  // namespace simrob::host::coverage
