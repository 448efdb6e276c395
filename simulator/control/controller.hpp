// Whatever decides one robot's commands.
#pragma once

#include <optional>
#include <span>

#include "model/signals.hpp"

namespace simrob {

enum class Progress { running, done, gave_up };

struct Decision {
    Progress progress = Progress::running;
    std::optional<Command> command;
    std::optional<Report> report;
    std::vector<Actuation> actuations;
};

class Controller {
public:
    virtual ~Controller() = default;

    /// Throws ControllerError.
    virtual Decision step(double time, std::span<const Reading> readings) = 0;
};

}  // namespace simrob
