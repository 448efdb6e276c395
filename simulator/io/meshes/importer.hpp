// The formats that assimp parses. It can crash, loop or allocate without end on a damaged file, so it runs elsewhere.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/meshes/scene.hpp"
#include "io/meshes/side_files.hpp"

namespace simrob::host {

enum class UpAxis { y, z };

namespace meshes {

enum class Format { three_ds, collada, gltf, glb, fbx, ply };

inline bool is_gltf(Format format) {
    return format == Format::gltf || format == Format::glb;
}

struct ImportRequest {
    Format format{};
    std::string content;
    std::vector<std::string> object_names;  ///< of a 3DS file, in its order
    std::optional<UpAxis> up;               ///< in place of the file's own
};

}  // namespace meshes

class MeshImporter {
public:
    virtual ~MeshImporter() = default;

    /// Throws a Refusal for any fault of the file's, and SystemError if the parser cannot be started.
    virtual meshes::Scene parse(const meshes::ImportRequest& request, meshes::SideFiles& side_files) = 0;
};

}  // namespace simrob::host
