// A sensor kind: it reads its own keys, and turns the true state into a noisy sample.
#pragma once

#include <memory>
#include <span>

#include "model/fields.hpp"
#include "model/random.hpp"
#include "model/robot.hpp"
#include "sensors/view.hpp"

namespace simrob {

/// One sensor's own source of Gaussian error.
class Noise {
public:
    /// `factor` is the scenario's, on every standard deviation.
    Noise(const RandomStream& stream, double factor) : stream_(stream), factor_(factor) {}

    double draw(double sigma) { return sigma * factor_ > 0 ? sigma * factor_ * stream_.normal() : 0; }

private:
    RandomStream stream_;
    double factor_;
};

class Sensor {
public:
    virtual ~Sensor() = default;

    SensorSpec spec;

    /// Fills `values`, which has SensorSpec::value_count entries.
    virtual void sample(View& view, Noise& noise, std::span<double> values) = 0;
};

/// Builds the sensor that an item of a robot's `sensors` describes. Its rate defaults to the control rate.
std::unique_ptr<Sensor> make_sensor(const Value& description, const RobotModel& robot, const Scenario& scenario);

// The kinds, each in its own file.
std::unique_ptr<Sensor> make_sonar(Fields& fields, const RobotModel& robot);
std::unique_ptr<Sensor> make_infrared(Fields& fields, const RobotModel& robot);
std::unique_ptr<Sensor> make_laser(Fields& fields, const RobotModel& robot);
std::unique_ptr<Sensor> make_encoder(Fields& fields, const RobotModel& robot);

}  // namespace simrob
