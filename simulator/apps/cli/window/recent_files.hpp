// The files that the user has last opened in a window. Trouble with the list is never worth an error.
#pragma once

#include <filesystem>
#include <vector>

namespace simrob::host {

/// Or else the current folder.
std::filesystem::path home_folder();

/// The newest first, without those that are gone.
std::vector<std::filesystem::path> recent_files();
/// It ignores what is no file, such as a bundled name.
void note_recent_file(const std::filesystem::path& file);

}  // namespace simrob::host
