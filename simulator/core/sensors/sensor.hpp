// A sensor kind: it reads its own keys, and turns the true state into a noisy sample.
#pragma once

#include <memory>
#include <span>

#include "core/model/fields.hpp"
#include "core/model/robot.hpp"
#include "core/sensors/noise.hpp"
#include "core/sensors/view.hpp"

namespace simrob::host {

inline constexpr double invalid = std::numeric_limits<double>::quiet_NaN();

/// What one of a sensor's values is.
struct Measurand {
    std::string name;
    Dimension dimension = Dimension::none;
    bool is_label = false;  ///< such as an id: it has no bias or resolution
};

/// It is copied with the state, so it keeps indices into the world, and no pointers.
class Sensor {
public:
    using Base = Sensor;
    using Site = SensorSite;

    virtual ~Sensor() = default;

    SensorSpec spec;
    std::vector<Measurand> measurands{{"value"}};  ///< they repeat, if there are more values

    bool tracks_every_step = false;
    bool wants_own_turn = false;           ///< its phase is set so that it never samples with another that does
    std::optional<ActuatorSpec> actuator;  ///< if it can be commanded too; it takes the sensor's name
    std::optional<Vec3> echo;              ///< the point of the world that the last sample measured, if a kind tells

    /// Called after every physics step if `tracks_every_step`, and before any sample of that step.
    virtual void track(const View& /*view*/) {}
    /// Called when a sample is due, before any sensor of any robot takes its own.
    virtual void emit(View& /*view*/) {}
    /// `values` comes with SensorSpec::value_count entries. A kind that `lists_records` may shorten it.
    virtual void sample(View& view, Noise& noise, std::vector<double>& values) = 0;
    /// In place of `sample`, for a kind that sets SensorSpec::image. `numbers` has room for all of that. Those that
    /// become bytes are rounded, and kept from 0 to 255.
    virtual void sample_image(View& /*view*/, Noise& /*noise*/, std::span<float> /*numbers*/) {}
    /// Brings values back among those that the part can give, after a bias has moved them.
    virtual void confine(std::span<double> /*values*/) const {}
    /// Takes the values that were sent to its `actuator`.
    virtual void actuate(const View& /*view*/, std::span<const double> /*values*/) {}
    /// The robot has been carried to another place by hand, and stands still there.
    virtual void forget_motion() {}

protected:
    /// For a reading that is one record of `fields`, or a list of up to `records` of them.
    void set_record(std::vector<Measurand> fields, std::optional<std::size_t> records = {});
};

/// Where a sensor is being built in.
struct SensorSite {
    const RobotModel& robot;
    const RobotEntry& entry;
    const View& view;
    std::size_t number = 0;  ///< among the robot's sensors

    const Scenario& scenario() const { return view.scene.world_state.scenario(); }
};

/// One standard deviation for x, y and z, or a list of one for each. The default is 0.
Vec3 read_sigmas(Fields& fields, const std::string& key, const NumberRule& rule);

/// Builds the sensor that an item of a robot's `sensors` describes, but for its flaws.
Polymorphic<Sensor> make_sensor(Fields& fields, const SensorSite& site);

/// The reading that every servo has. `servo` indexes Vehicle::servos.
Polymorphic<Sensor> make_servo_sensor(std::size_t servo, const SensorSite& site);
/// And every joint. `limb` indexes Vehicle::limbs.
Polymorphic<Sensor> make_joint_sensor(std::size_t limb, const SensorSite& site);

}  // namespace simrob::host
