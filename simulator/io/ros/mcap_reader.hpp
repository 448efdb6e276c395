// Reads a ROS 2 bag: an MCAP file, or the folder of them that `ros2 bag record` makes.
#pragma once

#include <filesystem>
#include <functional>

namespace simrob::host::ros {

struct BagMessage {
    const std::string& topic;
    const std::string& type;
    std::uint64_t time;  ///< when it was recorded, in nanoseconds
    std::string_view bytes;
};

/// Also true of a bag in another format, which `read_bag` refuses with the remedy.
bool is_bag(const std::filesystem::path& path);

/// In the order stored. Returns false if a file was cut short, as by a kill. Throws InputError.
bool read_bag(const std::filesystem::path& path, const std::function<void(const BagMessage&)>& visit);

}  // namespace simrob::host::ros
