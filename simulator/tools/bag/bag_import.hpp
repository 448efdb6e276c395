// A ROS 2 bag as a recording of a real robot.
#pragma once

#include <optional>

#include "core/model/value.hpp"
#include "io/ros/topics.hpp"
#include "runtime/platform/scratch_folder.hpp"

namespace simrob::host {

class AssetCache;

struct BagReading {
    std::optional<Value> robot;  ///< a bundled name or a path; without one, the robot is guessed from the topics
    ros::Names names;
    bool is_for_wheels = false;  ///< only how they turned is wanted
};

/// A file that RecordingReader can open. For a bag that is a temporary one, and otherwise the file itself.
class RecordingFile {
public:
    /// Throws InputError.
    RecordingFile(const std::filesystem::path& file, const BagReading& how, AssetCache& assets,
                  std::vector<std::string>& warnings);

    std::filesystem::path path;
    bool has_commands = true;

private:
    std::optional<ScratchFolder> scratch_;
};

}  // namespace simrob::host
