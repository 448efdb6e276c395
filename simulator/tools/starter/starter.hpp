// A starter controller and its scenario, from the templates in share/simrob/templates.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace simrob::host {

struct StarterRequest {
    std::string folder;
    std::string language = "cpp";  ///< or "c" or "python"
    std::filesystem::path prefix;  ///< holds bin/simrob

    bool is_compiled() const { return language != "python"; }
};

struct Starter {
    std::vector<std::string> files;
    std::vector<std::string> next_commands;  ///< for a shell, to build and run it
};

/// It overwrites no file.
Starter write_starter(const StarterRequest& request);

}  // namespace simrob::host
