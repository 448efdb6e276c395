#include "io/scenario/asset_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include <array>
#include "core/model/reading_observer.hpp"
#include "core/model/units.hpp"
#include "io/files/plugin_file.hpp"
#include "io/maps/grey_image.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/map_walls.hpp"
#include "io/sdf/sdf_world.hpp"
#include "io/urdf/model_file.hpp"
#include "io/urdf/urdf_file.hpp"
#include "io/yaml/flow_text.hpp"
#include "io/yaml/merge.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;

const char* noun_for(FileKind kind) {
    return std::array{"scenario", "robot", "preset", "controller", "study"}.at(static_cast<std::size_t>(kind));
}

std::string extension_for(FileKind kind) {
    return kind == FileKind::controller ? plugin_extension : ".yaml";
}

void check_version(const Value& version) {
    if (version.is_null() || rule::number.at_least(1).read_whole(version) <= format_version) return;
    version.fail(fmt::format("this file needs format {}, and this SimRob reads up to {}; update SimRob", version.text,
                             format_version));
}

Mesh part_of(const Mesh& whole, const Value& name, bool centred) {
    Mesh mesh{.materials = whole.materials};
    std::set<std::string> names;
    for (const MeshPart& part : whole.parts) {
        names.insert(part.name);
        if (part.name == name.text) mesh.parts.push_back(part);
    }
    if (mesh.parts.empty()) name.fail(unknown_name("part", name.text, {names.begin(), names.end()}));
    const auto position_of = [](Vertex& vertex) { return Eigen::Map<Eigen::Vector3f>(vertex.position.data()); };
    for (MeshPart& part : mesh.parts) {
        for (Vertex& vertex : part.vertices) {
            mesh.bounds.extend(position_of(vertex).cast<double>());
        }
    }
    const Vec3 middle = centred ? Vec3(mesh.bounds.center()) : Vec3::Zero();
    for (MeshPart& part : mesh.parts) {
        for (Vertex& vertex : part.vertices) {
            position_of(vertex) -= middle.cast<float>();
        }
    }
    mesh.bounds.translate(-middle);
    return mesh;
}

}  // namespace

Bundle Bundle::under(const fs::path& prefix) {
    return {prefix / "share/simrob/worlds", prefix / "share/simrob/robots", prefix / "share/simrob/robots/sensors",
            prefix / "lib/simrob/plugins", prefix / "share/simrob/studies"};
}

const fs::path& AssetCache::folder_of(FileKind kind) const {
    const std::array folders{&bundle_.worlds, &bundle_.robots, &bundle_.presets, &bundle_.plugins, &bundle_.studies};
    return *folders.at(static_cast<std::size_t>(kind));
}

std::vector<std::string> AssetCache::bundled_names(FileKind kind) const {
    std::vector<std::string> names;
    for (const fs::path file : files_.list(folder_of(kind))) {
        if (file.extension() == extension_for(kind)) names.push_back(file.stem().string());
    }
    return names;
}

fs::path AssetCache::locate(const Value& name, FileKind kind) const {
    reading_observer().expects_bundled(name, noun_for(kind));
    if (name.as_text().find_first_of("/\\.") != std::string::npos) {
        const fs::path path = name.as_path();
        const bool is_foreign = is_plugin_file(path) && lower_case(path.extension().string()) != plugin_extension;
        return is_foreign && (files_.exists(as_plugin(path)) || !files_.exists(path)) ? as_plugin(path) : path;
    }
    fs::path bundled = folder_of(kind) / (lower_case(name.text) + extension_for(kind));
    if (files_.exists(bundled)) return bundled;
    if (files_.exists(name.as_path())) return name.as_path();
    name.fail(fmt::format("{}. For a file of your own, give its path, as in ./{}{}",
                          unknown_name(noun_for(kind), name.text, bundled_names(kind)), name.text,
                          extension_for(kind)));
}

Value AssetCache::parse_file(const Value& name, const fs::path& path, FileKind kind) {
    if (is_model_file(path)) {
        if (kind == FileKind::robot) return import_robot(name, *this);
        name.fail(
            fmt::format("'{}' is a robot or a world, not a {}; name it as a robot's `model`, or as an object's `sdf`",
                        name.text, noun_for(kind)));
    }
    if (is_mesh_file(path) || is_image_file(path)) {
        name.fail(fmt::format("'{0}' is {2}, not a {1}; write a {1} file that names it under `{3}`", name.text,
                              noun_for(kind), is_mesh_file(path) ? "a mesh" : "an image",
                              is_mesh_file(path) ? "mesh" : "map"));
    }
    Value document = parse_yaml(files_.read(path, name.location), Location::in_file(path));
    if (!document.is_map()) document.fail_expecting(fmt::format("a {} file of `key: value` lines", noun_for(kind)));
    return document;
}

Value AssetCache::read_document(const Value& name, FileKind kind, Chain chain) {
    const fs::path path = locate(name, kind);
    const std::pair key{path.lexically_normal(), kind};
    if (const auto known = documents_.find(key); known != documents_.end()) return known->second;

    constexpr std::size_t longest_chain = 32;  // also ends cycles through symbolic links
    if (std::ranges::count(chain, key.first) > 0 || chain.size() == longest_chain) {
        name.fail(fmt::format("'{}' extends itself, in a cycle or through more than {} files; remove one `extends`",
                              path.string(), longest_chain));
    }
    chain.push_back(key.first);
    return documents_[key] = resolve_extends(parse_file(name, path, kind), kind, std::move(chain));
}

Value AssetCache::resolve_extends(Value document, FileKind kind, Chain chain) {
    check_version(document.take("version"));
    const std::string format = document.find("sdf") != nullptr ? "sdf" : "urdf";
    const bool has_urdf = kind == FileKind::robot && document.find(format) != nullptr;
    if (document.find("extends") == nullptr && !has_urdf) return document;
    if (document.find("extends") != nullptr && has_urdf)
        document.take(format).fail("this key cannot be used with `extends`; remove one of the two");

    Value base = has_urdf ? import_robot(document.take(format), *this)
                          : read_document(document.take("extends"), kind, std::move(chain));
    name_robots(base);
    merge(base, document);
    return base;
}

std::shared_ptr<const Mesh> AssetCache::mesh(const Value& name, std::optional<UpAxis> up) {
    reading_observer().expects_bundled(name, "mesh");
    fs::path path = name.as_path();
    for (const fs::path& folder : {bundle_.worlds, bundle_.robots}) {
        const fs::path bundled = folder / "meshes" / name.text;
        if (!files_.exists(path) && files_.exists(bundled)) path = bundled;
    }
    auto& mesh = meshes_[{path.lexically_normal(), up}];
    if (!mesh) mesh = std::make_shared<const Mesh>(load_mesh(files_, *importer_, path, up, name.location, warnings_));
    return mesh;
}

std::shared_ptr<const Mesh> AssetCache::mesh_part(const std::shared_ptr<const Mesh>& whole, const Value& name,
                                                  bool centred) {
    auto& part = mesh_parts_[{whole.get(), name.as_text(), centred}];
    if (!part) part = std::make_shared<const Mesh>(part_of(*whole, name, centred));
    return part;
}

std::shared_ptr<const SdfWorld> AssetCache::sdf_world(const Value& keys) {
    auto& world = sdf_worlds_[{Fields(keys).required("sdf").as_path().lexically_normal(), as_flow_text(keys)}];
    if (!world) world = std::make_shared<const SdfWorld>(import_sdf_world(keys, *this));
    return world;
}

std::shared_ptr<const Image> AssetCache::texture(const Material& material) {
    const auto& [path, embedded] = std::tie(material.texture, material.embedded_texture);
    if (path.empty() && !embedded) return nullptr;
    if (const auto known = textures_.find({path, embedded}); known != textures_.end()) return known->second;
    std::optional<Image> image = decode_image(embedded ? *embedded : files_.read(path, Location::in_file(path)));
    if (!image) {
        warn(
            fmt::format("{}: cannot decode this texture, so sensors see a plain colour; save it as PNG or JPEG, at "
                        "most {} pixels on each side",
                        embedded ? fmt::format("the image of the material '{}'", material.name) : path.string(),
                        Image::longest_side));
    }
    return textures_[{path, embedded}] = image ? std::make_shared<const Image>(std::move(*image)) : nullptr;
}

std::shared_ptr<const Mesh> AssetCache::made_mesh(const std::string& name, const std::function<Mesh()>& make) {
    std::shared_ptr<const Mesh>& mesh = made_meshes_[name];
    if (!mesh) mesh = std::make_shared<const Mesh>(make());
    return mesh;
}

AssetCache::Walls AssetCache::walls(const Value& name, bool unknown_is_wall) {
    Walls& walls = walls_[{name.as_path().lexically_normal(), unknown_is_wall}];
    if (walls.mesh) return walls;
    OccupancyMap map = load_map(files_, name, warnings_);
    if (!unknown_is_wall) std::ranges::replace(map.cells, OccupancyMap::Cell::unknown, OccupancyMap::Cell::free);
    if (std::ranges::count(map.cells, OccupancyMap::Cell::free) == 0) {
        warn(name.location.annotate(fmt::format(
            "no cell of '{}' is free; check its thresholds, or give its object `unknown: free`", name.text)));
    }
    walls.mesh = std::make_shared<const Mesh>(build_walls(map, name.location));
    walls.map = std::make_shared<const OccupancyMap>(std::move(map));
    return walls;
}

Kinds AssetCache::kinds(const Value& paths) {
    Kinds all;
    for (const Value& path : paths.is_scalar() ? std::span(&paths, 1) : std::span(paths.as_list())) {
        Kinds& known = kinds_[path.as_path().lexically_normal()];
        if (known.empty()) known = load_kinds(files_.read(path.as_path(), path.location), path);
        add_kinds(all, known);
    }
    return all;
}

void AssetCache::warn(std::string warning) {
    warnings_.push_back(std::move(warning));
}

ModelConverters& AssetCache::converters() const {
    if (!model_converters) throw InputError({}, "xacro and SDF files cannot be opened here");
    return *model_converters;
}

void AssetCache::omit(const Location& location, std::string what) {
    const auto is_same = [&](const Omission& known) {
        return known.what == what && *known.location.source == *location.source;
    };
    if (std::ranges::none_of(omissions, is_same)) omissions.push_back({location, std::move(what)});
}

std::vector<std::string> AssetCache::take_warnings() {
    if (!omissions.empty()) {
        const std::size_t more = omissions.size() - 1;
        warn(omissions.front().location.annotate(
            "not simulated: " + omissions.front().what +
            (more > 0 ? fmt::format("; and {} more, which `simrob inspect` lists", more) : "")));
        omissions.clear();
    }
    return std::exchange(warnings_, {});
}

}  // namespace simrob::host
