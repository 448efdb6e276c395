// A controller's file, loaded and ready to drive any number of robots.
#pragma once

#include <memory>

#include "io/files/file_source.hpp"
#include "runtime/control/hosting.hpp"
#include "runtime/control/plugin/controller.hpp"
#include "runtime/control/plugin/setup.hpp"

namespace simrob::host {

struct RobotModel;

struct ProgramInfo {
    std::filesystem::path path;
    Declaration declaration;
    std::filesystem::path confined_to = "/";  ///< the folder of all files that the defaults of its parameters may name
};

class Program : public ProgramInfo {
public:
    virtual ~Program() = default;

    /// Each controller has its own global variables, and may outlive this. Throws ControllerError.
    virtual std::unique_ptr<Controller> start(ControllerSetup setup) = 0;
};

/// Throws InputError if the file cannot be read, and ControllerError if it is not a usable plugin or script.
/// `first_seed` is that of the robot that will start first, since a script may draw random numbers as it loads.
std::unique_ptr<Program> load_program(FileSource& files, const std::filesystem::path& path, const Location& named_at,
                                      const Hosting& hosting, std::uint64_t first_seed = 0);

/// All that a controller may know of its robot.
RobotBrief brief_on(const RobotModel& model);

}  // namespace simrob::host
