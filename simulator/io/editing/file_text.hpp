// The text of the file that an edited scenario or robot is saved as.
#pragma once

#include <functional>

#include "io/editing/document_patch.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// Whether a robot's controller has a parameter.
using HasParam = std::function<bool(const std::string& robot, const std::string& key)>;

struct FileText {
    std::filesystem::path file;
    std::string text;
};

/// Keeps the text of a file that is about to lose its comments and random values. Gives the name of the copy.
using KeepCopy = std::function<std::string(const FileText&)>;

struct EditedScenario {
    Value tree;  ///< as `seed` drew it, with the edits
    std::uint64_t seed = 0;
    std::optional<FileText> source;  ///< the YAML that it was drawn from
    RobotModels models;              ///< those that were chosen since
};

// Paths are written as seen from the folder of `file`.
/// The source with only the changes, if that gives exactly the tree with its seed. Otherwise the whole tree, which is
/// the same for every seed.
std::string scenario_file_text(EditedScenario scenario, const std::filesystem::path& file, AssetCache& assets,
                               const HasParam& has_param, const KeepCopy& keep_copy = {});
/// `entry` is one of the tree's robots.
std::string robot_file_text(const Value& entry, const std::filesystem::path& file, AssetCache& assets);

}  // namespace simrob::host
