// Finds the files that a URDF names, without ROS.
#pragma once

#include <map>
#include <string>

#include "io/files/file_source.hpp"

namespace simrob::host {

using PackageFolders = std::map<std::string, std::filesystem::path>;

/// `name` is a path from the URDF's folder, or starts with package://, model:// or file://.
/// `written_at` is in the URDF. A miss throws an InputError that lists the places tried.
std::filesystem::path find_urdf_resource(std::string name, const Location& written_at, const PackageFolders& packages,
                                         const FileSource& files);

}  // namespace simrob::host
