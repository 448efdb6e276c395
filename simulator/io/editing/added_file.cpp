#include "io/editing/added_file.hpp"

#include "io/scenario/bare_world.hpp"
#include "io/scenario/document_kind.hpp"
#include "io/scenario/robot_reader.hpp"
#include "io/sdf/sdf_world.hpp"
#include "io/urdf/model_file.hpp"

namespace simrob::host {

FileContent content_of(const std::filesystem::path& file, AssetCache& assets) {
    const Value name = Value::scalar(file.generic_string(), {});
    if (const std::optional<WorldFile> kind = world_file_kind(name)) {
        if (kind == WorldFile::map) return FileContent::map;
        assets.mesh(name, std::nullopt);
        return FileContent::mesh;
    }
    if (holds_sdf_objects(name, assets)) return FileContent::sdf;
    const std::string extension = lower_case(file.extension().string());
    const bool is_document = extension == ".yaml" || extension == ".yml" || extension == ".json";
    if (is_document && document_kind(name, assets) == DocumentKind::map) return FileContent::map;
    if (!is_model_file(file) && !(is_document && document_kind(name, assets) == DocumentKind::robot)) {
        throw InputError(
            Location::in_file(file),
            "this file cannot be added to a world. Choose a mesh (such as OBJ or STL), a map (an image, or "
            "the YAML file of a ROS map), or a robot (YAML, URDF or SDF)");
    }
    resolve_model(name, assets);
    return FileContent::robot;
}

}  // namespace simrob::host
