// Turns a worker's code addresses into the student's functions, files and lines.
#pragma once

#include <sys/types.h>

#include <filesystem>

#include "runtime/control/plugin/wire.hpp"

namespace simrob::host {

class Supervisor;

/// A controller's file as it was when it was read; it may have been rebuilt since.
struct ControllerFile {
    std::filesystem::path path;
    std::string content;
};

/// Lines that each start with a line break; none if no frame is the controller's own. The worker must still be alive.
std::string describe_stack(const wire::Stack& stack, pid_t worker, const ControllerFile& plugin,
                           const Supervisor* supervisor);

}  // namespace simrob::host
