// All that a guest can ask of the simulation, and how it is written and checked.
#pragma once

#include <variant>

#include "core/people/intervention.hpp"
#include "io/results/json.hpp"
#include "tools/share/seat.hpp"

namespace simrob::host::share {

/// Without a command, the controller drives again.
struct Drive {
    std::size_t robot = 0;
    std::optional<Command> command;
};

/// Without a point, they stop.
struct Walk {
    std::size_t person = 0;
    std::optional<Vec3> to;
};

/// A guest has left their avatar. The server says it for them.
struct Leave {
    std::size_t person = 0;
};

using Request = std::variant<Drive, Walk, Leave, Intervention>;

/// Every index and number of the result is valid. Throws InputError, with the reason, for what `seat` may not ask.
Request read_request(const Json& json, const Seat& seat, const RunDescription& run);

Json drive_request(const std::optional<Command>& command);
Json walk_request(const std::optional<Vec3>& to);
Json direct_request(const Intervention& intervention);

}  // namespace simrob::host::share
