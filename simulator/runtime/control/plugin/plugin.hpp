// A loaded controller plugin.
#pragma once

#include <simrob/controller.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <filesystem>
#include "runtime/control/plugin/setup.hpp"

namespace simrob::host {

/// Each is a private copy of the file, so its global variables start fresh and are shared with no other robot,
/// and rebuilding the file does not disturb it.
class Plugin {
public:
    /// `image` is the content of the file at `path`. Throws ControllerError if it is not a usable plugin.
    Plugin(std::filesystem::path path, std::string image);

    const SimrobPlugin& entry() const { return entry_; }
    const Declaration& declaration() const { return declaration_; }

private:
    const SimrobPlugin* load(const std::string& image);
    void read_entry(const SimrobPlugin* exported);

    std::filesystem::path path_;
    std::shared_ptr<void> kept_copy_;
    std::shared_ptr<void> library_;
    SimrobPlugin entry_{};
    Declaration declaration_;
};

}  // namespace simrob::host
