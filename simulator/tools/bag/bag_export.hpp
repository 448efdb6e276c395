// A recording as a ROS 2 bag.
#pragma once

#include <cstdint>
#include <filesystem>

namespace simrob::host {

/// Returns the number of messages.
std::uint64_t export_bag(const std::filesystem::path& recording, const std::filesystem::path& out);

}  // namespace simrob::host
