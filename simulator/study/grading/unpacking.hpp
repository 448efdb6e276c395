// Copies a submission to where it can be built without touching the original.
#pragma once

#include <cstdint>
#include <filesystem>

namespace simrob {

/// Fills `folder` with the plain files of a file, folder or zip. Links, hidden files and what tools generate are left
/// out. Returns the top of the work, below any folders that only wrap it. Throws Unusable or filesystem_error.
std::filesystem::path unpack(const std::filesystem::path& submission, const std::filesystem::path& folder,
                             std::uint64_t most_bytes);

}  // namespace simrob
