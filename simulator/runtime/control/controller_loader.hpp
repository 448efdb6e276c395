// Starts the controllers of some robots. Those that run the same file share one worker.
#pragma once

#include <map>

#include "core/model/scenario.hpp"
#include "runtime/control/program.hpp"

namespace simrob::host {

class ControllerLoader {
public:
    /// What the user should know is added to `warnings`.
    ControllerLoader(FileSource& files, Hosting hosting, std::vector<std::string>& warnings)
        : files_(files), hosting_(std::move(hosting)), warnings_(warnings) {}

    std::unique_ptr<Controller> start(const ControllerChoice& choice, const RobotModel& robot, double period);
    /// Of a controller that has been started.
    const Declaration& declaration_of(const ControllerChoice& choice) const;

private:
    FileSource& files_;
    Hosting hosting_;
    std::vector<std::string>& warnings_;
    std::map<std::filesystem::path, std::unique_ptr<Program>> programs_;
};

}  // namespace simrob::host
