// Loads the sample meshes from a scratch folder, and examines what comes out.
#pragma once

#include "io/mesh_samples.hpp"
#include "io/meshes/mesh_file.hpp"
#include "runtime/import/import_process.hpp"
#include "support/harness.hpp"

namespace simrob::host::test::samples {

class MeshTest : public testing::Test {
protected:
    std::string put(const std::string& name, const std::string& content = "image") const {
        return scratch.write(name, content);
    }

    Mesh read(const std::string& name, const std::string& content, std::optional<UpAxis> up = {}) {
        warnings.clear();
        return load_mesh(files, *importer, put(name, content), up, {}, warnings);
    }

    std::string refusal(const std::string& name, const std::string& content) {
        return error_of([&] { read(name, content); });
    }

    Scratch scratch;
    DiskFiles files;
    std::shared_ptr<MeshImporter> importer = make_mesh_importer(SIMROB_BUILD_DIR);
    std::vector<std::string> warnings;
};

inline testing::AssertionResult spans(const Mesh& mesh, const Vec3& low, const Vec3& high, double tolerance = 1e-5) {
    if ((mesh.bounds.min() - low).norm() < tolerance && (mesh.bounds.max() - high).norm() < tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it spans " << mesh.bounds.min().transpose() << " to "
                                       << mesh.bounds.max().transpose();
}

inline double area_of(const Mesh& mesh) {
    double sum = 0;
    for (const MeshPart& part : mesh.parts) {
        for (const auto& triangle : part.triangles) {
            const auto corner = [&](int i) { return Eigen::Vector3f(part.vertices[triangle[i]].position.data()); };
            sum += (corner(1) - corner(0)).cross(corner(2) - corner(0)).norm() / 2;
        }
    }
    return sum;
}

inline std::vector<std::string> part_names(const Mesh& mesh) {
    std::vector<std::string> names(mesh.parts.size());
    std::ranges::transform(mesh.parts, names.begin(), &MeshPart::name);
    return names;
}

inline Material material_of(const Mesh& mesh, std::size_t part = 0) {
    return mesh.materials.at(mesh.parts.at(part).material);
}

}  // namespace simrob::host::test::samples
