// The description of a robot: what its controller is told, and what it looks like.
#pragma once

#include <string>
#include <vector>

#include "core/model/actuators.hpp"
#include "core/model/world.hpp"

namespace simrob::host {

/// "left" on a single axle; otherwise "front_left", "middle1_left" and so on to "rear_left".
inline std::string wheel_name(std::size_t axle, std::size_t axles, bool is_left) {
    const std::string place = axle == 0           ? "front_"
                              : axle + 1 == axles ? "rear_"
                                                  : "middle" + std::to_string(axle) + "_";
    return (axles > 1 ? place : "") + (is_left ? "left" : "right");
}

struct SensorSpec {
    std::string name;
    std::string kind;
    std::size_t link = 0;
    Pose pose;  ///< on its link; it looks along +x
    double rate = 0;
    double phase = 0;                      ///< samples after the first come this long after each multiple of the period
    std::size_t value_count = 1;           ///< the most in one reading
    bool lists_records = false;            ///< a reading holds only as many records as there are to report
    std::vector<std::string> value_names;  ///< empty if the values are only numbered
    double min_range = 0;
    double max_range = 0;      ///< 0 unless its values are ranges
    double field_of_view = 0;  ///< a sonar's full cone angle, or a laser's sweep
    double first_beam = 0;     ///< bearing of value 0 about the sensor's z axis
    double beam_step = 0;      ///< from one value's bearing to the next
    double sigma = 0;
    std::vector<NamedValue> properties;  ///< figures that only this kind has
    ImageFormat image = {};              ///< a sensor that gives one has no values

    bool gives_image() const { return image.width > 0; }
    bool measures_range() const { return max_range > 0; }
    /// It comes with a servo or a joint, and is not among the robot file's `sensors`.
    bool is_feedback() const { return kind == "servo" || kind == "joint"; }
    double bearing(std::size_t beam) const { return first_beam + beam_step * static_cast<double>(beam); }
    double property(std::string_view wanted, double fallback) const;
    /// In one row. A laser may have several, one after the other.
    std::size_t beam_count() const;
    /// The unit vector that a value was measured along, in the sensor's frame.
    Vec3 direction(std::size_t value) const;
};

/// A rigid piece of a robot.
struct Link {
    std::string name;
    Pose rest;                        ///< in the robot's frame, standing still on level ground
    std::vector<PlacedShape> shapes;  ///< what sensors see, in the link's frame
    std::vector<Geom> looks;          ///< what is drawn, in the link's frame
};

/// Nominal figures only: nothing here tells where the robot is or what noise was drawn.
struct RobotModel {
    std::string name;
    DriveSpec drive;
    std::vector<Link> links;          ///< the body, whose frame is the robot's; then wheels, servos and limbs
    std::vector<SensorSpec> sensors;  ///< in the order of the readings; the last is `odometry`
    std::vector<ActuatorSpec> actuators;
    Bounds extent;            ///< around body and wheels, in the robot's frame; x and y are the footprint
    double swing_radius = 0;  ///< no part is farther than this from the origin, seen from above
    double mass = 0;

    /// In the robot's frame, at rest.
    Pose mounting(const SensorSpec& sensor) const { return links[sensor.link].rest * sensor.pose; }
};

inline std::vector<const RobotModel*> pointers_to(const std::vector<RobotModel>& robots) {
    std::vector<const RobotModel*> pointers;
    pointers.reserve(robots.size());
    for (const RobotModel& robot : robots) {
        pointers.push_back(&robot);
    }
    return pointers;
}

}  // namespace simrob::host
