// Starts the controllers of some robots. Those that run the same file share one worker.
#pragma once

#include <map>

#include "control/program.hpp"
#include "model/scenario.hpp"

namespace simrob {

class Crew {
public:
    /// What the user should know is added to `warnings`.
    Crew(FileSource& files, Hosting hosting, std::vector<std::string>& warnings)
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

}  // namespace simrob
