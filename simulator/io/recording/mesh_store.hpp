// Stores each mesh and each image of a recording once.
#pragma once

#include <map>

#include "io/files/file_source.hpp"
#include "io/recording/database.hpp"
#include "io/recording/stored_json.hpp"

namespace simrob::host::stored {

class MeshStore {
public:
    /// Textures are read through `files`, which must outlive it.
    explicit MeshStore(FileSource& files) : files_(files) {}

    /// Writes to `database` the meshes that it is the first to be asked for.
    MeshNumbering numbering(const Database& database) {
        return [this, &database](const std::shared_ptr<const Mesh>& mesh) { return number(database, mesh); };
    }

private:
    std::size_t number(const Database& database, const std::shared_ptr<const Mesh>& mesh);
    std::size_t image_number(const Database& database, const Material& material);

    FileSource& files_;
    std::map<std::shared_ptr<const Mesh>, std::size_t> numbers_;
    std::map<std::pair<std::filesystem::path, const std::string*>, std::size_t> images_;
};

}  // namespace simrob::host::stored
