// The one seam between controllers and whatever they drive.
#pragma once

#include <span>

#include "core/model/signals.hpp"

namespace simrob::host {

struct RobotModel;

class Backend {
public:
    virtual ~Backend() = default;

    virtual std::size_t robot_count() const = 0;
    virtual const RobotModel& describe(std::size_t robot) const = 0;

    /// The newest sample of each sensor, in the order of RobotModel::sensors. Valid until `advance`.
    virtual std::span<const Reading> read(std::size_t robot) const = 0;

    /// Holds until the next one. The caller has checked that the robot obeys its form and that it is finite.
    virtual void command(std::size_t robot, const Command& command) = 0;

    /// The caller has checked that the values are finite, and not too many.
    virtual void actuate(std::size_t robot, const Actuation& actuation) = 0;

    /// What the controller has just said about itself. A task may judge it, but it moves nothing.
    virtual void hear(std::size_t /*robot*/, const Report& /*report*/) {}

    /// The robot's controller has finished: the robot brakes.
    virtual void release(std::size_t robot, Progress progress) = 0;

    /// Moves on to the next control tick.
    virtual void advance() = 0;

    virtual double control_period() const = 0;
    virtual double time() const = 0;
    virtual bool ended() const = 0;
};

}  // namespace simrob::host
