// Whatever decides one robot's commands.
#pragma once

#include <optional>
#include <span>

#include "core/model/signals.hpp"

namespace simrob::host {

struct Decision {
    Progress progress = Progress::running;
    std::optional<Command> command;
    std::optional<Report> report;
    std::vector<Actuation> actuations;
};

class Controller {
public:
    virtual ~Controller() = default;

    /// Comes before `step`, with the same arguments, so that one in another process can be sent many robots' at once.
    virtual void prepare(double /*time*/, std::span<const Reading> /*readings*/) {}

    // These throw ControllerError.
    virtual Decision step(double time, std::span<const Reading> readings) = 0;
    /// The episode is over. Destroying it does the same, but cannot report a failure.
    virtual void finish() = 0;
};

}  // namespace simrob::host
