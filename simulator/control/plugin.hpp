// A loaded controller plugin.
#pragma once

#include <simrob/controller.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/file_source.hpp"

namespace simrob {

struct ParamSpec {
    std::string name;
    std::string type;
    std::optional<std::string> default_value;
    std::string help;
};

/// Each is a private copy of the file, so its global variables start fresh and are shared with no other robot,
/// and rebuilding the file does not disturb it.
class Plugin {
public:
    /// Throws InputError if the file cannot be read, and ControllerError if it is not a usable plugin.
    Plugin(FileSource& files, const std::filesystem::path& path, const Location& named_at);

    const std::filesystem::path& path() const { return path_; }
    const SimrobPlugin& entry() const { return entry_; }
    std::string summary() const { return entry_.summary != nullptr ? entry_.summary : ""; }
    const std::vector<ParamSpec>& params() const { return params_; }

private:
    const SimrobPlugin* load(const std::string& image);
    void read_entry(const SimrobPlugin* exported);

    std::filesystem::path path_;
    std::shared_ptr<void> library_;
    SimrobPlugin entry_{};
    std::vector<ParamSpec> params_;
};

}  // namespace simrob
