// The other programs that URDF and SDF files need. The runtime supplies them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace simrob::host {

class ModelConverters {
public:
    virtual ~ModelConverters() = default;

    struct Output {
        bool is_installed = true;
        std::string text;   ///< empty if it failed
        std::string error;  ///< what it said then; empty if it ran out of time
    };

    struct Expansion : Output {
        std::vector<std::filesystem::path> files;  ///< that it has included
        std::vector<std::string> packages;         ///< that it has asked for, and that were not given
    };

    /// Runs the user's `xacro`. `arguments` are each NAME:=VALUE. A package that is not given reads as package://NAME.
    virtual Expansion expand_xacro(const std::filesystem::path& file, const std::vector<std::string>& arguments,
                                   const std::map<std::string, std::filesystem::path>& packages) = 0;

    /// Runs `simrob-sdf` on the first of these texts. They include each other as 0.sdf, 1.sdf and so on.
    virtual Output resolve_sdf(const std::vector<std::string>& files) = 0;
};

}  // namespace simrob::host
