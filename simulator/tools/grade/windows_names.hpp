// Work from Windows, where a file's name has no letter case, and a path may have backslashes.
#pragma once

#include "tools/grade/source_files.hpp"

namespace simrob::host {

/// Where the code quotes such a spelling of one of the files under `top`, that file gets it as a second name.
void add_windows_names(const std::filesystem::path& top);

}  // namespace simrob::host
