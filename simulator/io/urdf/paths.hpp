// Finds the files that a URDF or SDF names, without ROS or Gazebo, and never on the network.
#pragma once

#include <map>
#include <string>

#include "io/files/file_source.hpp"

namespace simrob::host {

using PackageFolders = std::map<std::string, std::filesystem::path>;

class ResourceFinder {
public:
    /// `packages` are those that the user has named.
    ResourceFinder(FileSource& files, PackageFolders packages) : files_(files), packages_(std::move(packages)) {}

    /// `name` is a path from the folder of `written_at`, an address on Gazebo Fuel, or starts with package://, model://
    /// or file://. A miss throws an InputError that lists the places tried.
    std::filesystem::path find(const std::string& name, const Location& written_at);
    std::optional<std::filesystem::path> seek(const std::string& name, const Location& written_at);
    std::optional<std::filesystem::path> seek_folder(const std::string& name, const Location& written_at);

    /// The folder of a ROS package.
    std::optional<std::filesystem::path> package(const std::string& name, const Location& written_at);

private:
    using Paths = std::vector<std::filesystem::path>;

    Paths places_for(std::string name, const Location& written_at);
    Paths roots_of(const std::string& package, const std::filesystem::path& folder);
    const PackageFolders& packages_under(const std::filesystem::path& top);

    FileSource& files_;
    PackageFolders packages_;
    std::map<std::filesystem::path, PackageFolders> crawled_;
};

}  // namespace simrob::host
