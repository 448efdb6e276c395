// What std::filesystem does not tell about a file, or do with one.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>

namespace simrob::host {

/// Differs after a file is changed or replaced. It is all zeros for a missing one.
using FileStamp = std::array<std::uint64_t, 4>;

FileStamp file_stamp(const std::filesystem::path& path);

/// Waits until it is on the disk. A failure leaves its cause in errno.
[[nodiscard]] bool sync_to_disk(const std::filesystem::path& file);

/// Makes a new folder in `parent`, for this user alone. Empty after a failure, whose cause is in errno.
std::filesystem::path make_private_folder(const std::filesystem::path& parent);

/// By this user.
bool is_writable(const std::filesystem::path& path);

}  // namespace simrob::host
