#include "formats/mesh_file.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>

#include "formats/assimp_files.hpp"

namespace simrob {
namespace {

namespace fs = std::filesystem;
using Transform = Eigen::Affine3d;

std::string extension_of(const fs::path& path) {
    return lower_case(path.extension().string());
}

Vec3 to_vec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

std::array<float, 3> to_floats(const Vec3& vector) {
    return {static_cast<float>(vector.x()), static_cast<float>(vector.y()), static_cast<float>(vector.z())};
}

Transform to_transform(const aiMatrix4x4& matrix) {
    return Transform(Eigen::Map<const Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>>(&matrix.a1).cast<double>());
}

/// Turns assimp's scene into a Mesh.
class MeshBuilder {
public:
    MeshBuilder(const aiScene& scene, const FileSource& files, const fs::path& path, std::vector<std::string>& warnings)
        : scene_(scene), files_(files), path_(path), warnings_(warnings) {}

    Mesh build(std::optional<UpAxis> up) {
        // For 3DS, assimp's root holds only its own turn to y up and the file's master scale, which tools misuse.
        const std::string extension = extension_of(path_);
        const bool is_3ds = extension == ".3ds";
        const bool usually_y_up =
            extension == ".dae" || extension == ".gltf" || extension == ".glb" || extension == ".fbx";
        Transform root = is_3ds ? Transform::Identity() : to_transform(scene_.mRootNode->mTransformation);
        if (up ? *up == UpAxis::y : usually_y_up) root.prerotate(Mat3{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}});

        for (unsigned i = 0; i < scene_.mNumMaterials; ++i) {
            add_material(*scene_.mMaterials[i]);
        }
        add_node(*scene_.mRootNode, root);
        for (unsigned i = 0; i < scene_.mNumLights; ++i) {
            // A 3DS light's position is already in the file's frame, though its node repeats it.
            const aiLight& light = *scene_.mLights[i];
            add_light(light, is_3ds ? root : root * below_root(scene_.mRootNode->FindNode(light.mName)));
        }
        return std::move(mesh_);
    }

private:
    static Transform below_root(const aiNode* node) {
        if (node == nullptr || node->mParent == nullptr) return Transform::Identity();
        return below_root(node->mParent) * to_transform(node->mTransformation);
    }

    fs::path find_texture(std::string name) {
        std::ranges::replace(name, '\\', '/');
        for (const fs::path& candidate : {fs::path(name), fs::path(name).filename()}) {
            if (auto found = files_.find_ignoring_case(path_.parent_path() / candidate)) return *found;
        }
        const std::string warning = Location::in_file(path_).annotate(
            fmt::format("the texture '{}' is missing, so a plain colour is drawn; put it beside the mesh", name));
        if (std::ranges::find(warnings_, warning) == warnings_.end()) warnings_.push_back(warning);
        return {};
    }

    void add_material(const aiMaterial& source) {
        Material& material = mesh_.materials.emplace_back();
        aiString text;
        aiColor3D colour;
        if (source.Get(AI_MATKEY_NAME, text) == AI_SUCCESS) material.name = text.C_Str();
        if (material.name == "%%%DEFAULT") return;  // assimp's stand-in for none, which is nearly black
        if (source.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) {
            material.diffuse = {colour.r, colour.g, colour.b};
        }
        if (source.Get(AI_MATKEY_COLOR_SPECULAR, colour) == AI_SUCCESS) {
            material.specular = {colour.r, colour.g, colour.b};
        }
        source.Get(AI_MATKEY_SHININESS, material.shininess);
        source.Get(AI_MATKEY_OPACITY, material.opacity);
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &text) == AI_SUCCESS) {
            material.texture = find_texture(text.C_Str());
        }
    }

    void add_node(const aiNode& node, const Transform& transform) {
        for (unsigned i = 0; i < node.mNumMeshes; ++i) {
            add_part(*scene_.mMeshes[node.mMeshes[i]], node.mName.C_Str(), transform);
        }
        for (unsigned i = 0; i < node.mNumChildren; ++i) {
            add_node(*node.mChildren[i], transform * to_transform(node.mChildren[i]->mTransformation));
        }
    }

    void add_part(const aiMesh& source, const std::string& name, const Transform& transform) {
        if ((source.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) return;
        MeshPart& part = mesh_.parts.emplace_back(MeshPart{name, source.mMaterialIndex});
        const Mat3 normal_transform = transform.linear().inverse().transpose();
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            const Vec3 position = transform * to_vec3(source.mVertices[i]);
            constexpr double farthest = 1e9;
            if (!position.allFinite() || position.cwiseAbs().maxCoeff() > farthest) {
                throw InputError(Location::in_file(path_),
                                 fmt::format("the object '{}' has a vertex that is not finite or is absurdly far "
                                             "away; the file is damaged, so export it again",
                                             name));
            }
            Vec3 normal = Vec3::UnitZ();
            if (source.HasNormals()) normal = (normal_transform * to_vec3(source.mNormals[i])).normalized();
            const aiVector3D uv = source.HasTextureCoords(0) ? source.mTextureCoords[0][i] : aiVector3D();
            part.vertices.push_back(
                {to_floats(position), to_floats(normal.allFinite() ? normal : Vec3::UnitZ()), {uv.x, uv.y}});
            mesh_.bounds.extend(position);
        }
        const bool mirrored = transform.linear().determinant() < 0;
        for (unsigned i = 0; i < source.mNumFaces; ++i) {
            const aiFace& face = source.mFaces[i];
            if (face.mNumIndices != 3) continue;
            part.triangles.push_back(
                {face.mIndices[0], face.mIndices[mirrored ? 2 : 1], face.mIndices[mirrored ? 1 : 2]});
        }
    }

    void add_light(const aiLight& source, const Transform& transform) {
        Light light{source.mName.C_Str()};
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
        if (light.position.allFinite() && light.direction.allFinite()) mesh_.lights.push_back(light);
    }

    const aiScene& scene_;
    const FileSource& files_;
    const fs::path& path_;
    std::vector<std::string>& warnings_;
    Mesh mesh_;
};

}  // namespace

bool is_mesh_file(const fs::path& path) {
    constexpr std::array extensions{".3ds", ".obj", ".stl", ".dae", ".gltf", ".glb", ".fbx", ".ply"};
    return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

Mesh load_mesh(FileSource& files, const fs::path& path, std::optional<UpAxis> up, const Location& asked_at,
               std::vector<std::string>& warnings) {
    Assimp::Importer importer;
    importer.SetIOHandler(std::make_unique<AssimpFiles>(files, path, asked_at).release());  // the importer owns it
    const auto refuse = [&](std::string_view cause) {
        return InputError(asked_at, fmt::format("cannot load the mesh '{}': {}. Export it again as 3DS", path.string(),
                                                cause.substr(0, cause.find_last_not_of(". ") + 1)));
    };
    if (!is_mesh_file(path)) throw refuse("its name does not end like that of a mesh file");

    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, up.has_value());
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                           aiProcess_GenNormals | aiProcess_TransformUVCoords;
    const aiScene* scene = importer.ReadFile(path.string(), steps);
    if (scene == nullptr) throw refuse(importer.GetErrorString());

    Mesh mesh = MeshBuilder(*scene, files, path, warnings).build(up);
    if (mesh.triangle_count() == 0) throw refuse("it holds no triangles");
    return mesh;
}

}  // namespace simrob
