// assimp ignores some extensions that a glTF file requires, and gives the wrong geometry.
#include <fmt/format.h>

#include "io/meshes/preparation.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {

ImportRequest prepare_gltf(std::string content) {
    std::string_view rest = content;
    rest.remove_prefix(std::min(rest.find("extensionsRequired\""), rest.size()));
    const std::string_view required = take_until(rest, ']');
    for (const char* name :
         {"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"}) {
        if (required.find(name) == std::string_view::npos) continue;
        throw Refusal(fmt::format("it needs {}, which is not supported. Export it again without that", name));
    }
    return {content.starts_with("glTF") ? Format::glb : Format::gltf, std::move(content)};
}

}  // namespace simrob::host::meshes
