// What range sensors tell about the floor around the robot.
#pragma once

#include <deque>
#include <optional>
#include <simrob/controller.hpp>
#include <simrob/navigation/plane.hpp>
#include <utility>

namespace simrob::navigation {

/// One sample of one range sensor: a laser's beams, a sonar's cone, or a single ray.
struct Sweep {
    Pose pose;  ///< of the sensor when it sampled; x is along the middle of its beams
    std::size_t sensor = 0;
    double time = 0;
    bool is_new = false;   ///< it came since the last step
    bool is_level = true;  ///< a tilted sensor passes over or under things
    double beam_step = 0;
    double half_cone = 0;
    double max_range = 0;
    double sigma = 0;
    std::vector<double> ranges;  ///< along the floor; `max_range` without an echo, and NaN if it tells nothing
    double min_range = 0;        ///< anything nearer reads as this

    bool is_cone() const { return half_cone > 0; }
    bool is_scan() const { return ranges.size() >= 16; }
    bool has_echo(std::size_t beam) const { return ranges[beam] < max_range; }
    double bearing(std::size_t beam) const {
        return beam_step * (static_cast<double>(beam) - static_cast<double>(ranges.size() - 1) / 2);
    }
    /// `aside` is an angle within the cone.
    Vec point(std::size_t beam, double aside = 0) const {
        return pose.to_outer(ranges[beam] * towards(bearing(beam) + aside));
    }
    /// Where a cone's echo may have come from, at most `spacing` apart.
    std::vector<Vec> arc(double spacing) const;

    /// The one that looks at a point, if any does.
    std::optional<std::size_t> beam_at(Vec point) const;
    /// Whether it saw nothing at a point, nor for `margin` behind it.
    bool sees_past(Vec point, double margin) const;
};

/// `robot_then` is where the robot was when the sensor sampled.
Sweep sweep_of(const Reading& all_rows, const Pose& robot_then);

/// Reads all of a robot's range sensors, and keeps their recent sweeps.
class Lookout {
public:
    explicit Lookout(const SimrobRobot& robot);

    /// Call once a step. The sweeps are in the robot's frame.
    const std::vector<Sweep>& look(const Sensors& sensors);
    /// Call next, with the robot's pose in a frame that does not jump.
    void remember(const Pose& pose);

    /// Whether a cone, or else a scan, saw past this point of the robot's frame in the last second. What is there now
    /// has then just arrived.
    bool was_free(Vec point, double margin, bool by_cones) const;

private:
    std::vector<std::uint64_t> counts_;
    std::vector<Sweep> sweeps_;
    Pose pose_;
    double time_ = 0;
    double remembered_at_ = -HUGE_VAL;
    std::deque<Sweep> earlier_;  ///< in the frame of `pose_`
};

}  // namespace simrob::navigation
