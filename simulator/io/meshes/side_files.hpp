// Finds the files that a mesh file names: textures, material libraries and buffers.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/files/file_source.hpp"

namespace simrob::host::meshes {

class SideFiles {
public:
    /// `files` must outlive it.
    SideFiles(FileSource& files, const std::filesystem::path& mesh_file);

    /// Names are written on other machines: in another letter case, with backslashes, as URLs, or with folders that do
    /// not exist here. Tries the name's own folders first, then those in which tools usually keep textures.
    std::optional<std::filesystem::path> find(std::string_view name);

    /// The content of what `find` finds. The names in it may start from its folder, so that is searched from then on.
    std::optional<std::string> read(std::string_view name);

private:
    /// A folder's entries, by their names in lower case. Kept, since a model may miss thousands of textures.
    using Listing = std::map<std::string, std::string>;

    const Listing& listing(const std::filesystem::path& folder);
    std::optional<std::filesystem::path> follow(std::filesystem::path folder, const std::filesystem::path& steps);

    FileSource& files_;
    bool restores_cut_names_;
    std::vector<std::filesystem::path> homes_;  ///< where relative names start
    std::vector<std::filesystem::path> usual_folders_;
    std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace simrob::host::meshes
