// A starter controller and its scenario, or a new assignment, from the templates in share/simrob/templates.
// Also a student's copy of an assignment.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace simrob::host {

struct StarterRequest {
    std::string folder;
    std::string language = "cpp";  ///< or "c" or "python"
    std::filesystem::path prefix;  ///< holds bin/simrob
    bool is_assignment = false;
    std::filesystem::path handed_out = {};           ///< the file of an assignment to copy for a student
    std::filesystem::path first_scenario = {};       ///< of that
    std::filesystem::path robot = {};                ///< if it replaces the scenario's
    std::vector<std::filesystem::path> needed = {};  ///< all that its scenarios read
    std::string robot_in_empty_world = {};           ///< a bundled model; if empty, the scenario is the office

    bool is_compiled() const { return language != "python"; }
};

struct Starter {
    std::vector<std::string> files;
    std::vector<std::string> next_commands;  ///< for a shell, to build and run it
};

/// It overwrites no file.
Starter write_starter(const StarterRequest& request);

}  // namespace simrob::host
