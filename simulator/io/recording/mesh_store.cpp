#include "io/recording/mesh_store.hpp"

namespace simrob::host::stored {

std::size_t MeshStore::number(const Database& database, const std::shared_ptr<const Mesh>& mesh) {
    const auto [entry, is_new] = numbers_.emplace(mesh, numbers_.size());
    if (!is_new) return entry->second;
    Statement(database, "INSERT INTO meshes VALUES (?, ?)").run(entry->second, to_json(*mesh));
    Statement part(database, "INSERT INTO mesh_parts VALUES (?, ?, ?, ?)");
    for (std::size_t i = 0; i < mesh->parts.size(); ++i) {
        part.run(entry->second, i, mesh->parts[i].vertices, mesh->parts[i].triangles);
    }
    Statement texture(database, "INSERT INTO textures VALUES (?, ?, ?)");
    for (std::size_t i = 0; i < mesh->materials.size(); ++i) {
        const Material& material = mesh->materials[i];
        if (material.embedded_texture || !material.texture.empty())
            texture.run(entry->second, i, image_number(database, material));
    }
    return entry->second;
}

std::size_t MeshStore::image_number(const Database& database, const Material& material) {
    const auto [entry, is_new] =
        images_.emplace(std::pair(material.texture, material.embedded_texture.get()), images_.size());
    if (is_new) {
        const std::string content =
            material.embedded_texture ? *material.embedded_texture : files_.read(material.texture, {});
        Statement(database, "INSERT INTO images VALUES (?, ?)").run(entry->second, std::as_bytes(std::span(content)));
    }
    return entry->second;
}

}  // namespace simrob::host::stored
