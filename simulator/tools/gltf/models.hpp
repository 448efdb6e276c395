// Geoms as nodes with meshes. Those that look alike share one mesh.
#pragma once

#include "core/model/world.hpp"
#include "tools/gltf/materials.hpp"
#include "tools/gltf/scene_graph.hpp"

namespace simrob::host::gltf {

struct Style {
    Colour fallback{};  ///< for a shape without a colour
    Finish finish = Finish::plain;
    std::vector<bool> glass;  ///< which parts are, whatever the finish; may be empty

    auto operator<=>(const Style&) const = default;
};

class Models {
public:
    Models(Document& document, SceneGraph& scene) : document_(document), scene_(scene), materials_(document) {}

    /// Adds `node`, with the geom's pose, size and mesh.
    NodeId add(Node node, const Geom& geom, const Style& style = {});
    /// The same for a mesh that was made on the spot.
    NodeId add(Node node, Mesh mesh, Finish finish = Finish::plain);
    /// Nothing if it has no triangles.
    std::optional<std::size_t> mesh_for(const Geom& geom, const Style& style);

private:
    using Key = std::tuple<std::shared_ptr<const Mesh>, Shape::Kind, std::optional<Colour>, Style>;

    std::optional<std::size_t> add_mesh(const Geom& geom, const Style& style);
    Json primitive(const std::vector<const MeshPart*>& parts, bool has_normals, bool has_texture);

    Document& document_;
    SceneGraph& scene_;
    Materials materials_;
    std::map<Key, std::optional<std::size_t>> meshes_;
    std::size_t shape_count_ = 0;
};

/// Numbers that are equal only for geoms of the same shape, size, place and colour. It leaves out their meshes.
std::vector<double> numbers_of(std::span<const Geom> geoms);

}  // namespace simrob::host::gltf
