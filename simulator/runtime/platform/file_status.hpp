// What std::filesystem does not tell about a file.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>

namespace simrob::host {

/// Differs after a file is changed or replaced. It is all zeros for a missing one.
using FileStamp = std::array<std::uint64_t, 4>;

FileStamp file_stamp(const std::filesystem::path& path);

/// By this user.
bool is_writable(const std::filesystem::path& path);

}  // namespace simrob::host
