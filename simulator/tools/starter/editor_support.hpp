// Makes an editor complete and check the scenario and robot files that `simrob new` writes.
#pragma once

#include <map>

#include "tools/starter/starter.hpp"

namespace simrob::host {

/// `files` has the text to write at each path. Each scenario or robot among them gets a comment that names its JSON
/// Schema, and a copy of that schema is added. The path is relative, so the folder works on another computer too.
void add_editor_support(const StarterRequest& request, std::map<std::filesystem::path, std::string>& files);

}  // namespace simrob::host
