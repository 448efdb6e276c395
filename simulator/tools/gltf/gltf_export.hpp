// A recording as an animated glTF scene, in one .glb file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

namespace simrob::host {

struct GltfRequest {
    std::filesystem::path recording;
    std::filesystem::path out;
    double start = 0;  ///< in the recording's time
    double end = std::numeric_limits<double>::infinity();
    std::string followed;  ///< the robot that the window's cameras follow; empty for the first
    std::uint64_t most_bytes = 500'000'000;
};

struct GltfSummary {
    double start = 0;  ///< the recording's time at which the animation's is 0
    double duration = 0;
    std::size_t nodes = 0;
    std::size_t keyframes = 0;
    std::uint64_t bytes = 0;
    std::vector<std::string> cameras;
};

/// Throws InputError, as when the file would be too large, or SystemError.
GltfSummary export_gltf(const GltfRequest& request);

/// Whether `export_gltf` wrote it. Any other .glb file may be somebody's model.
bool is_exported_gltf(const std::filesystem::path& path);

}  // namespace simrob::host
