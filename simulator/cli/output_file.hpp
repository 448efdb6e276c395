// Files that the user asks a command to write.
#pragma once

#include <filesystem>
#include <string>

namespace simrob {

/// For a kind of file that its extension does not tell.
using IsOfKind = bool (*)(const std::filesystem::path&);

/// Refuses now what would otherwise fail after the work, or destroy another kind of file. An empty path is none.
void check_output(const std::string& option, const std::filesystem::path& path, const std::string& extension,
                  IsOfKind is_of_kind = nullptr);

}  // namespace simrob
