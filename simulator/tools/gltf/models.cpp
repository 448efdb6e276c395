#include "tools/gltf/models.hpp"

#include <algorithm>
#include <cmath>

#include "core/rendering/appearance.hpp"

namespace simrob::host::gltf {
namespace {

Vec3 vector_of(const std::array<float, 3>& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

bool has_all_normals(const MeshPart& part) {
    return std::ranges::all_of(part.vertices,
                               [](const Vertex& vertex) { return std::isnormal(vector_of(vertex.normal).norm()); });
}

void append_finite(std::vector<float>& numbers, const auto& more) {
    for (const double number : more) {
        numbers.push_back(std::isfinite(number) ? static_cast<float>(number) : 0);
    }
}

}  // namespace

NodeId Models::add(Node node, const Geom& geom, const Style& style) {
    node.pose = geom.pose;
    node.scale = scale_of(geom);
    if (!geom.mesh) {
        // A ray tracer draws black where two faces lie in one plane, as on top of walls that meet. So shapes shrink
        // by different amounts, of at most 0.2 mm.
        const double margin = 2e-5 * static_cast<double>(shape_count_++ % 11);
        node.scale -= (0.01 * node.scale).cwiseMin(margin);
    }
    if (const auto mesh = mesh_for(geom, style)) node.content["mesh"] = *mesh;
    return scene_.add(std::move(node));
}

NodeId Models::add(Node node, Mesh mesh, Finish finish) {
    const Geom geom{.mesh = std::make_shared<const Mesh>(std::move(mesh))};
    if (const auto index = add_mesh(geom, {.finish = finish})) node.content["mesh"] = *index;
    return scene_.add(std::move(node));
}

std::optional<std::size_t> Models::mesh_for(const Geom& geom, const Style& style) {
    const auto [entry, is_new] = meshes_.try_emplace({geom.mesh, geom.shape.kind, geom.colour, style});
    if (is_new) entry->second = add_mesh(geom, style);
    return entry->second;
}

std::optional<std::size_t> Models::add_mesh(const Geom& geom, const Style& style) {
    const Mesh& mesh = mesh_of(geom);
    std::map<std::tuple<std::size_t, Finish, bool>, std::vector<const MeshPart*>> groups;
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        const MeshPart& part = mesh.parts[i];
        const Finish finish = !style.glass.empty() && style.glass[i] ? Finish::glass : style.finish;
        if (!part.triangles.empty()) groups[{part.material, finish, has_all_normals(part)}].push_back(&part);
    }
    if (groups.empty()) return std::nullopt;

    const std::vector<Material> materials = materials_of(geom, style.fallback);
    Json primitives;
    for (const auto& [group, parts] : groups) {
        const auto [material, finish, has_normals] = group;
        primitives.push_back(primitive(parts, has_normals, materials_.texture_of(materials[material]).has_value()));
        primitives.back()["material"] = materials_.add(materials[material], finish);
    }
    return document_.share("meshes", {{"primitives", std::move(primitives)}});
}

Json Models::primitive(const std::vector<const MeshPart*>& parts, bool has_normals, bool has_texture) {
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> uvs;
    std::vector<std::uint32_t> indices;
    for (const MeshPart* part : parts) {
        const auto first = static_cast<std::uint32_t>(positions.size() / 3);
        for (const auto& [a, b, c] : part->triangles) {
            indices.insert(indices.end(), {first + a, first + b, first + c});
        }
        for (const Vertex& vertex : part->vertices) {
            append_finite(positions, y_up(vector_of(vertex.position)));
            if (has_normals) append_finite(normals, y_up(vector_of(vertex.normal).normalized()));
            if (has_texture) append_finite(uvs, Vec2(vertex.uv[0], 1 - vertex.uv[1]));  // glTF's v = 0 is the top row
        }
    }
    Json attributes{{"POSITION", document_.add_floats(positions, 3, Usage::position)}};
    if (has_normals) attributes["NORMAL"] = document_.add_floats(normals, 3, Usage::attribute);
    if (has_texture) attributes["TEXCOORD_0"] = document_.add_floats(uvs, 2, Usage::attribute);
    return {{"attributes", std::move(attributes)}, {"indices", document_.add_indices(indices)}};
}

std::vector<double> numbers_of(std::span<const Geom> geoms) {
    std::vector<double> numbers;
    const auto append = [&](const auto& more) { std::copy(more.begin(), more.end(), std::back_inserter(numbers)); };
    for (const Geom& geom : geoms) {
        numbers.push_back(static_cast<double>(geom.shape.kind));
        append(scale_of(geom));
        append(geom.pose.position);
        append(geom.pose.rotation.reshaped());
        append(geom.colour.value_or(Colour{-1, -1, -1}));
    }
    return numbers;
}

}  // namespace simrob::host::gltf
