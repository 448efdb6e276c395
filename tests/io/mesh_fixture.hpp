// Loads the sample meshes from a scratch folder, and examines what comes out.
#pragma once

#include "io/mesh_samples.hpp"
#include "io/meshes/mesh_file.hpp"
#include "support/harness.hpp"

namespace simrob::host::test::samples {

class MeshTest : public testing::Test {
protected:
    std::string put(const std::string& name, const std::string& content = "image") const {
        return scratch.write(name, content);
    }

    Mesh read(const std::string& name, const std::string& content, std::optional<UpAxis> up = {}) {
        warnings.clear();
        return load_mesh(files, put(name, content), up, {}, warnings);
    }

    std::string refusal(const std::string& name, const std::string& content) {
        return error_of([&] { read(name, content); });
    }

    Scratch scratch;
    DiskFiles files;
    std::vector<std::string> warnings;
};

inline testing::AssertionResult spans(const Mesh& mesh, const Vec3& low, const Vec3& high, double tolerance = 1e-5) {
    if ((mesh.bounds.min() - low).norm() < tolerance && (mesh.bounds.max() - high).norm() < tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it spans " << mesh.bounds.min().transpose() << " to "
                                       << mesh.bounds.max().transpose();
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
