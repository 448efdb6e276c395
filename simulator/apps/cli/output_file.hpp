// Files that the user asks a command to write.
#pragma once

#include <filesystem>
#include <string>

namespace simrob::host {

/// For a kind of file that its extension does not tell.
using IsOfKind = bool (*)(const std::filesystem::path&);

/// Refuses now what would otherwise fail after the work, or destroy another kind of file. An empty path is none.
void check_output(const std::string& option, const std::filesystem::path& path, const std::string& extension,
                  IsOfKind is_of_kind = nullptr);

/// Until this process ends. Throws InputError if another run is writing it. `check_output` does this too.
void claim_output(const std::filesystem::path& path);

}  // namespace simrob::host
