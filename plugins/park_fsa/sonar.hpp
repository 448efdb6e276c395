// One sonar, and where its cone meets the straight things of a street.
//
// `off` is the angle, seen from above, from the shortest way to such a thing to the sonar's axis. The echo takes the
// shortest way if the cone covers it, and otherwise the cone's edge, at a `slant` with the sign of `off`.
#pragma once

#include <optional>
#include <simrob/controller.hpp>

#include "pose.hpp"
#include "size.hpp"

namespace park {

/// A figure that only some sensors have.
double property_of(const SimrobSensor& sensor, const std::string& name, double fallback);

/// `off` for things on the right, of a sonar with this heading in the street.
inline double off_square(double heading) {
    return std::remainder(heading + 90 * degree, 360 * degree);
}

struct Sonar {
    static constexpr double rocking = 1.5 * degree;  ///< of the body on its springs

    Sonar(const SimrobRobot& robot, std::size_t sensor_index, double kerb_height);

    double slant_to_wall(double off) const;
    /// Whether that echo comes from the flat part of a car, and not from its cabin or from under it.
    bool meets_flank(double slant, double range) const;
    /// To the top edge of a kerb that is `across` away. None if the cone, `wider` than it is, passes over it.
    std::optional<double> slant_to_kerb(double off, double across, double wider = 0) const;
    /// What it would read of such a kerb. Infinite if nothing.
    double range_to_kerb(double off, double across, double wider = 0) const;
    /// How far away a kerb is that gives this range. None if no kerb could.
    std::optional<double> across_to_kerb(double off, double range) const;

    // While the robot is parallel to the street, with room for it to rock. Between the two, it may or may not.
    bool hears_kerb_at(double across) const { return across >= nearest_kerb && across <= farthest_kerb; }
    bool passes_over_kerb_at(double across) const { return across <= clears_kerb; }

    std::size_t index = 0;  ///< among the robot's sensors
    std::string name;
    Pose mount;
    double height = 0;
    double pitch = 0;
    double half_cone = 0;
    double sigma = 0;  ///< as stated, but no less than the unevenness of a kerb or a car
    double rate = 0;
    double min_range = 0;
    double max_range = 0;  ///< short of the road, if it hears that
    bool hears_road = false;
    double above_kerb = 0;      ///< how much higher than the kerb it is; 0 if it is lower
    double edge_range = 0;      ///< beyond this, the end of a car is too faint to hear from the side
    double steepest_slant = 0;  ///< at which the side of a car is sure to echo
    double farthest_car = 0;    ///< across, on the right; 0 if it looks another way
    double nearest_kerb = HUGE_VAL;
    double farthest_kerb = 0;
    double clears_kerb = 0;
    double sill = 0;  ///< the heights between which a parked car is upright
    double waist = 0;
};

}  // namespace park
