// What sonar, infrared and laser have in common: limits, noise, and the special values of ROS REP 117.
#pragma once

#include "sensors/sensor.hpp"

namespace simrob {

class RangeSensor : public Sensor {
public:
    void sample(View& view, Noise& noise, std::span<double> values) final;

protected:
    /// Reads `range`, `sigma` and `sees_self`. The arguments are the defaults of `range`.
    RangeSensor(Fields& fields, double min_range, double max_range);

    /// Fills in the true distances, with infinity where nothing is within the greatest range.
    virtual void measure(const View& view, std::span<double> distances) = 0;

private:
    bool sees_self_;
};

}  // namespace simrob
