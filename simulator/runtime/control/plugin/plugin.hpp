// A loaded controller plugin.
#pragma once

#include <simrob/controller.h>

#include <optional>
#include <string>
#include <vector>

#include <filesystem>
#include "runtime/control/plugin/private_library.hpp"
#include "runtime/control/plugin/setup.hpp"

namespace simrob::host {

class Plugin {
public:
    /// `image` is the content of the file at `path`. Throws ControllerError if it is not a usable plugin.
    Plugin(const std::filesystem::path& path, std::string image);

    const SimrobPlugin& entry() const { return entry_; }
    const Declaration& declaration() const { return declaration_; }

private:
    void read_entry(const SimrobPlugin* exported);

    PrivateLibrary library_;
    SimrobPlugin entry_{};
    Declaration declaration_;
};

}  // namespace simrob::host
