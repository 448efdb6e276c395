#include "runtime/import/helper/assimp_scene.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <map>
#include <span>

#include "io/meshes/polygon.hpp"
#include "io/meshes/scanning.hpp"
#include "runtime/import/helper/assimp_materials.hpp"

namespace simrob::host::meshes {
namespace {

Vec3 to_vec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

std::array<float, 3> to_floats(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Transform to_transform(const aiMatrix4x4& matrix) {
    return Transform(Eigen::Map<const Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>>(&matrix.a1).cast<double>());
}

/// assimp chooses its parser by this.
std::string file_name_for(Format format) {
    switch (format) {
        case Format::three_ds:
            return "mesh.3ds";
        case Format::collada:
            return "mesh.dae";
        case Format::gltf:
            return "mesh.gltf";
        case Format::glb:
            return "mesh.glb";
        case Format::fbx:
            return "mesh.fbx";
        case Format::ply:
            return "mesh.ply";
    }
    return {};
}

template <typename Number>
Number setting(const aiScene& scene, const std::string& key, Number fallback) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, fallback);
    return fallback;
}

Transform fbx_root(const aiScene& scene, std::optional<UpAxis> up) {
    constexpr double centimetre = 0.01;
    // Its type depends on assimp's version.
    const double unit = centimetre * setting<double>(scene, "UnitScaleFactor", setting(scene, "UnitScaleFactor", 1.0F));
    if (up) return turn_to_z_up(*up == UpAxis::y ? Axis::y : Axis::z) * Eigen::Scaling(unit);
    Transform turn = turn_to_z_up(static_cast<Axis>(setting<std::int32_t>(scene, "UpAxis", 1)));  // 0, 1 or 2
    if (setting<std::int32_t>(scene, "UpAxisSign", 1) < 0) turn.prescale(Vec3(1, -1, -1));        // half a turn about x
    return turn * Eigen::Scaling(unit);
}

/// From the frame of assimp's root node into metres, z up.
Transform root_transform(const aiScene& scene, Format format, std::optional<UpAxis> up) {
    if (format == Format::fbx) return fbx_root(scene, up);
    // assimp's root holds COLLADA's unit, and turns it y up unless told to ignore the file's axis.
    const bool usually_y_up = format == Format::collada || is_gltf(format);
    Transform turn = turn_to_z_up((up ? *up == UpAxis::y : usually_y_up) ? Axis::y : Axis::z);
    // For 3DS it holds only a turn to y up and the master scale, which tools misuse.
    if (format == Format::three_ds) return turn;
    return turn * to_transform(scene.mRootNode->mTransformation);
}

/// Keeps only the vertices of triangles, so that points and lines do not count in the bounds. Also checks the indices:
/// assimp's own validation would refuse good files, as for two lights with one name.
MeshPart convert_shape(const aiMesh& source) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> new_indices(source.mNumVertices, unused);
    MeshPart shape{.material = source.mMaterialIndex};
    shape.triangles.reserve(source.mNumFaces);
    shape.vertices.reserve(std::min(source.mNumVertices, 3 * source.mNumFaces));
    const auto keep = [&](unsigned i) {
        if (i >= source.mNumVertices) throw damaged("a face names a vertex that does not exist");
        if (new_indices[i] == unused) {
            new_indices[i] = static_cast<std::uint32_t>(shape.vertices.size());
            const aiVector3D normal = source.HasNormals() ? source.mNormals[i] : aiVector3D();
            const aiVector3D uv = source.HasTextureCoords(0) ? source.mTextureCoords[0][i] : aiVector3D();
            shape.vertices.push_back({to_floats(source.mVertices[i]), to_floats(normal), {uv.x, uv.y}});
        }
        return new_indices[i];
    };
    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices < 3) continue;
        corners.resize(face.mNumIndices);
        std::ranges::transform(std::span(face.mIndices, face.mNumIndices), corners.begin(), keep);
        add_polygon(shape, corners);
    }
    return shape;
}

/// Lists the instances and lights of assimp's node tree, and checks the limits.
class NodeWalker {
public:
    NodeWalker(const aiScene& source, const ImportRequest& request, Scene& scene)
        : source_(source), request_(request), scene_(scene), is_placed_(source.mNumMeshes) {
        for (const aiLight* light : std::span(source.mLights, source.mNumLights)) {
            unplaced_lights_.emplace(light->mName.C_Str(), light);
        }
    }

    void walk(const Transform& root) {
        if (request_.format == Format::three_ds) {
            // Lights, and objects that the keyframer leaves out, are stored where they stand.
            for (const aiLight* light : std::span(source_.mLights, source_.mNumLights)) {
                add_light(*light, light->mName.C_Str(), root);
            }
            unplaced_lights_.clear();
        }
        add_node(*source_.mRootNode, root, "");
        for (unsigned mesh = 0; request_.format == Format::three_ds && mesh < source_.mNumMeshes; ++mesh) {
            if (!is_placed_[mesh]) add_instance(mesh, "", root);
        }
    }

private:
    void add_node(const aiNode& node, const Transform& transform, const std::string& parent_name) {
        const std::string name = name_of(node).value_or(parent_name);
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            add_instance(mesh, name, transform);
        }
        // A light has the name of its node. Namesakes pair up in order.
        if (const auto light = unplaced_lights_.lower_bound(node.mName.C_Str());
            light != unplaced_lights_.end() && light->first == node.mName.C_Str()) {
            add_light(*light->second, name, transform);
            unplaced_lights_.erase(light);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            add_node(*child, transform * to_transform(child->mTransformation), name);
        }
    }

    /// Nothing for a COLLADA node with neither a name nor an id, which is part of its parent.
    std::optional<std::string> name_of(const aiNode& node) const {
        std::string name = node.mName.C_Str();
        if (is_gltf(request_.format) && name.starts_with("nodes[")) return name_of_gltf_mesh(node);
        if (!name.starts_with("$ColladaAutoName$")) return name;
        aiString id;
        if (node.mMetaData != nullptr && node.mMetaData->Get("Collada_id", id)) return id.C_Str();
        return std::nullopt;
    }

    /// assimp calls what has no name "nodes[0]" or "meshes[0]", and adds "-0", "-1" to a mesh's several primitives.
    std::string name_of_gltf_mesh(const aiNode& node) const {
        if (node.mNumMeshes == 0 || node.mMeshes[0] >= source_.mNumMeshes) return {};
        const std::string name = source_.mMeshes[node.mMeshes[0]]->mName.C_Str();
        if (name.starts_with("meshes[")) return {};
        return name.substr(0, node.mNumMeshes > 1 ? name.rfind('-') : name.size());
    }

    void add_instance(unsigned mesh, std::string name, const Transform& transform) {
        if (mesh >= source_.mNumMeshes) throw damaged("a node names a mesh that does not exist");
        // assimp names the meshes of a 3DS file by the numbers of their objects.
        if (const auto object = to_integer(source_.mMeshes[mesh]->mName.C_Str());
            object && *object < request_.object_names.size()) {
            name = request_.object_names[*object];
        }
        is_placed_[mesh] = true;
        size_.triangles += scene_.shapes[mesh].triangles.size();
        ++size_.objects;
        check_size(size_);
        scene_.instances.push_back({std::move(name), mesh, transform});
    }

    void add_light(const aiLight& source, std::string_view name, const Transform& transform) {
        Light light{std::string(name)};
        if (source.mType == aiLightSource_SPOT) {
            light.kind = Light::Kind::spot;
        } else if (source.mType == aiLightSource_DIRECTIONAL) {
            light.kind = Light::Kind::directional;
        } else if (source.mType != aiLightSource_POINT) {
            return;
        }
        light.position = transform * to_vec3(source.mPosition);
        const Vec3 direction = transform.linear() * to_vec3(source.mDirection);
        if (direction.norm() > 0) light.direction = direction.normalized();
        light.colour = {source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b};
        light.cone = source.mAngleOuterCone;
        if (light.position.allFinite() && light.direction.allFinite()) scene_.lights.push_back(light);
    }

    const aiScene& source_;
    const ImportRequest& request_;
    Scene& scene_;
    std::vector<bool> is_placed_;  ///< of each mesh
    std::multimap<std::string, const aiLight*> unplaced_lights_;
    SceneSize size_;
};

Refusal assimp_refusal(const Assimp::Importer& importer) {
    const std::string_view error = importer.GetErrorString();
    if (error.find("bad_alloc") != std::string_view::npos)
        return damaged("it asks for more memory than a file of its size should need");
    if (error.starts_with("No suitable reader"))
        return damaged("it is not a complete file of the format that its extension names");
    if (error.find("old format version") != std::string_view::npos) {
        return Refusal{"it is in a version of FBX from before 2011. Export it again in a later one"};
    }
    constexpr std::size_t longest_error = 160;
    return damaged(excerpt(error.substr(0, error.find_last_not_of(". \n") + 1), longest_error));
}

}  // namespace

Scene parse_with_assimp(const ImportRequest& request, const SideFileReader& read_side_file) {
    const std::string file_name = file_name_for(request.format);
    Assimp::Importer importer;
    importer.SetIOHandler(new AssimpFiles(file_name, request.content, read_side_file));  // the importer owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, request.up.has_value());
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* source = importer.ReadFile(file_name, aiProcess_TransformUVCoords);
    if (source == nullptr) throw assimp_refusal(importer);
    if (source->mRootNode == nullptr || source->mNumMeshes == 0) throw without_triangles();

    const Transform root = root_transform(*source, request.format, request.up);
    const bool states_unit = request.format == Format::collada || request.format == Format::fbx;
    if (states_unit && !(root.linear().determinant() > 0)) throw damaged("its unit is not a positive length");

    Scene scene;
    for (const aiMesh* mesh : std::span(source->mMeshes, source->mNumMeshes)) {
        if (mesh->mMaterialIndex >= source->mNumMaterials) throw damaged("it uses a material that does not exist");
        scene.shapes.push_back(convert_shape(*mesh));
    }
    NodeWalker(*source, request, scene).walk(root);
    convert_materials(*source, request.format, scene);
    return scene;
}

}  // namespace simrob::host::meshes
