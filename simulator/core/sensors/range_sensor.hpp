// What sonar, infrared and laser have in common: limits, noise, and the special values of ROS REP 117.
#pragma once

#include <utility>

#include "core/sensors/sensor.hpp"

namespace simrob::host {

class RangeSensor : public Sensor {
public:
    void sample(View& view, Noise& noise, std::vector<double>& values) override;
    void confine(std::span<double> values) const override;

protected:
    /// Reads `range`, `sigma`, `relative_sigma`, `dropout` and `sees_self`. The arguments are the default `range`.
    RangeSensor(Fields& fields, double min_range, double max_range);

    /// Fills in the true distances, with infinity where nothing is within the greatest range.
    virtual void measure(const View& view, std::span<double> distances) = 0;

    /// `measure` is given only the moving shapes that may reach into it.
    virtual FieldOfView field_of_view(const Pose& pose) const { return {pose.position, reach()}; }

    /// The greatest range, so that a surface just there is within it however it was rounded.
    double reach() const { return spec.max_range + edge_tolerance; }

    /// Turns true distances into what the part reports.
    void add_errors(Noise& noise, std::span<double> distances) const;

    const bool sees_self;

private:
    double relative_sigma_;
    std::pair<double, double> dropout_;  ///< at the least and at the greatest range
};

}  // namespace simrob::host
