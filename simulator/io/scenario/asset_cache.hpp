// Finds files by path or bundled name, and keeps what episodes share.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/model/image.hpp"
#include "core/model/kinds.hpp"
#include "core/model/occupancy_map.hpp"
#include "core/model/value.hpp"
#include "io/meshes/mesh_file.hpp"
#include "io/urdf/converters.hpp"

namespace simrob::host {

struct SdfWorld;

/// The folders of what ships with the program.
struct Bundle {
    std::filesystem::path worlds;
    std::filesystem::path robots;
    std::filesystem::path presets;
    std::filesystem::path plugins;
    std::filesystem::path studies;

    /// `prefix` is the folder that holds bin/simrob.
    static Bundle under(const std::filesystem::path& prefix);
};

enum class FileKind { scenario, robot, preset, controller, study };

class AssetCache {
public:
    using Chain = std::vector<std::filesystem::path>;  ///< the files that led here by `extends`

    /// `files` must outlive the cache.
    AssetCache(FileSource& files, Bundle bundle, std::shared_ptr<MeshImporter> importer)
        : files_(files), bundle_(std::move(bundle)), importer_(std::move(importer)) {}

    FileSource& files() { return files_; }
    const Bundle& bundle() const { return bundle_; }

    /// A bare name, with no folder or extension, is a bundled one; anything else is a path.
    std::filesystem::path locate(const Value& name, FileKind kind) const;
    std::vector<std::string> bundled_names(FileKind kind) const;

    /// A scenario, robot or preset file, laid over all that it `extends`. A robot may be URDF or SDF. Each is read
    /// once.
    Value read_document(const Value& name, FileKind kind, Chain chain = {});
    /// The same for a mapping that is already in memory.
    Value resolve_extends(Value document, FileKind kind, Chain chain = {});

    /// The mesh at a path, or the bundled one with that file name. Each is loaded once.
    std::shared_ptr<const Mesh> mesh(const Value& name, std::optional<UpAxis> up);

    /// The objects of a mesh that have this name. If `centred`, the
    /// middle of their box is moved to the origin.
    std::shared_ptr<const Mesh> mesh_part(const std::shared_ptr<const Mesh>& whole, const Value& name, bool centred);

    /// `keys` are as for `import_sdf_world`. Each is imported once.
    std::shared_ptr<const SdfWorld> sdf_world(const Value& keys);

    /// Null if the material has none, or with a warning if that cannot be decoded. Each is loaded once.
    std::shared_ptr<const Image> texture(const Material& material);

    /// A mesh that no file holds. `make` is called once for each `name`.
    std::shared_ptr<const Mesh> made_mesh(const std::string& name, const std::function<Mesh()>& make);

    struct Walls {
        std::shared_ptr<const OccupancyMap> map;  ///< without unknown cells, if those are free
        std::shared_ptr<const Mesh> mesh;
    };
    /// The walls of the map at a path. Each are built once.
    Walls walls(const Value& name, bool unknown_is_wall);

    /// Those of the libraries at one path, or at a list of them. Each is loaded once.
    Kinds kinds(const Value& paths);
    /// Loads a library from its bytes. The runtime supplies it.
    std::function<Kinds(const std::string& image, const Value& path)> load_kinds;

    /// The runtime supplies them.
    std::shared_ptr<ModelConverters> model_converters;
    ModelConverters& converters() const;

    /// Something in an imported file that is not simulated.
    struct Omission {
        Location location;
        std::string what;
    };
    /// Since the last `take_warnings`, which sums them up.
    std::vector<Omission> omissions;
    void omit(const Location& location, std::string what);

    void warn(std::string warning);
    /// The warnings since the last call.
    std::vector<std::string> take_warnings();

private:
    const std::filesystem::path& folder_of(FileKind kind) const;
    Value parse_file(const Value& name, const std::filesystem::path& path, FileKind kind);

    FileSource& files_;
    Bundle bundle_;
    std::shared_ptr<MeshImporter> importer_;
    std::map<std::pair<std::filesystem::path, std::optional<UpAxis>>, std::shared_ptr<const Mesh>> meshes_;
    std::map<std::string, std::shared_ptr<const Mesh>> made_meshes_;
    std::map<Material::TextureKey, std::shared_ptr<const Image>> textures_;
    std::map<std::pair<std::filesystem::path, bool>, Walls> walls_;
    std::map<std::pair<std::filesystem::path, FileKind>, Value> documents_;
    std::map<std::tuple<const Mesh*, std::string, bool>, std::shared_ptr<const Mesh>> mesh_parts_;
    std::map<std::pair<std::filesystem::path, std::string>, std::shared_ptr<const SdfWorld>> sdf_worlds_;
    std::map<std::filesystem::path, Kinds> kinds_;
    std::vector<std::string> warnings_;
};

}  // namespace simrob::host
