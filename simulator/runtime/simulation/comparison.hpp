// Feeds recorded readings to controllers, and finds where they first decide otherwise than the recorded ones did.
#pragma once

#include "io/recording/replay_backend.hpp"
#include "runtime/control/control_loop.hpp"

namespace simrob::host {

struct Difference {
    std::size_t robot = 0;
    std::string what;  ///< such as "speed", "status" or an actuator's name
    std::string recorded;
    std::string replayed;
};

struct Comparison {
    std::uint64_t ticks_alike = 0;
    double time = 0;  ///< of the tick after those
    std::optional<Difference> difference;
    std::string error;  ///< of a controller that failed
};

struct Likeness {
    double tolerance = 0;  ///< numbers that are this near to each other are alike
    /// For a recording that does not hold commands as they were given.
    std::function<Command(const Command& given, const Command& recorded, const RobotModel& robot)> as_recorded = {};
};

/// Reports are not compared.
Comparison compare_with_recording(ReplayBackend& recording, std::vector<std::unique_ptr<Controller>> controllers,
                                  const Likeness& likeness);

}  // namespace simrob::host
