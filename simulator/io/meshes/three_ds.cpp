// assimp doubles 3DS objects that share a name, and loses the names of those that have no node.
// A file stores objects where they stand. Its keyframer's nodes place them again, and find them by name. So each object
// is given a name of its own.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/model/math.hpp"
#include "io/meshes/preparation.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

enum class ChunkId : std::uint16_t {
    main = 0x4D4D,
    editor = 0x3D3D,
    material = 0xAFFF,
    object = 0x4000,
    triangle_mesh = 0x4100,
    local_frame = 0x4160,
    keyframer = 0xB000,
    object_node = 0xB002,
    node_header = 0xB010,
};

constexpr std::size_t chunk_header_bytes = 6;  // the id, and a length that includes these bytes

struct Chunk {
    ChunkId id;
    std::string_view body;
};

/// Removes the first chunk of `rest`.
Chunk take_chunk(std::string_view& rest) {
    const auto id = take<ChunkId>(rest);
    const std::size_t length = take<std::uint32_t>(rest);
    return {id, take_bytes(rest, std::max(length, chunk_header_bytes) - chunk_header_bytes)};
}

std::vector<Chunk> chunks_in(std::string_view body) {
    std::vector<Chunk> chunks;
    while (body.size() >= chunk_header_bytes) {
        const Chunk chunk = take_chunk(body);
        if (!chunk.body.empty()) chunks.push_back(chunk);
    }
    return chunks;
}

std::string chunk_bytes(ChunkId id, std::string_view body) {
    const auto length = static_cast<std::uint32_t>(chunk_header_bytes + body.size());
    std::string bytes(chunk_header_bytes, '\0');
    std::memcpy(bytes.data(), &id, sizeof id);
    std::memcpy(bytes.data() + sizeof id, &length, sizeof length);
    return bytes.append(body);
}

class ThreeDsRewriter {
public:
    ImportRequest rewrite(std::string_view main_body) {
        const std::vector<Chunk> sections = chunks_in(main_body);
        std::string materials;  // assimp knows only those that come before an object
        std::string objects;
        for (const Chunk& chunk : children_of(sections, ChunkId::editor)) {
            if (chunk.id == ChunkId::material) materials += chunk_bytes(chunk.id, chunk.body);
            if (chunk.id == ChunkId::object) objects += chunk_bytes(chunk.id, renamed_object(chunk.body));
        }
        std::string nodes;
        for (const Chunk& chunk : children_of(sections, ChunkId::keyframer)) {
            nodes += chunk_bytes(chunk.id, renamed_node(chunk));
        }
        if (result_.object_names.empty()) throw without_triangles();
        result_.content = chunk_bytes(
            ChunkId::main, chunk_bytes(ChunkId::editor, materials + objects) + chunk_bytes(ChunkId::keyframer, nodes));
        return std::move(result_);
    }

private:
    /// The objects that share a name. Its nodes take them in turn, and further nodes are instances of the last.
    struct SameNamed {
        std::vector<std::size_t> objects;
        std::size_t nodes = 0;
    };

    static std::vector<Chunk> children_of(const std::vector<Chunk>& sections, ChunkId id) {
        std::vector<Chunk> children;
        for (const Chunk& section : sections) {
            if (section.id == id) std::ranges::copy(chunks_in(section.body), std::back_inserter(children));
        }
        return children;
    }

    static std::string unique_name(std::size_t object) { return fmt::format("<object {}>", object); }

    static bool has_valid_frame(std::string_view triangle_mesh) {
        return std::ranges::all_of(chunks_in(triangle_mesh), [](Chunk chunk) {
            return chunk.id != ChunkId::local_frame ||
                   std::isnormal(Eigen::Matrix3f(take<std::array<float, 9>>(chunk.body).data()).determinant());
        });
    }

    std::string renamed_object(std::string_view body) {
        std::string_view rest = body;
        const std::string_view name = take_until(rest, '\0');
        const std::vector<Chunk> chunks = chunks_in(rest);
        const auto mesh = std::ranges::find(chunks, ChunkId::triangle_mesh, &Chunk::id);
        if (mesh == chunks.end()) return std::string(body);  // a light or a camera

        const std::size_t index = result_.object_names.size();
        result_.object_names.emplace_back(name);
        is_placeable_.push_back(has_valid_frame(mesh->body));
        namesakes_[name].objects.push_back(index);
        return unique_name(index) + '\0' + chunk_bytes(mesh->id, mesh->body);
    }

    std::string renamed_node(const Chunk& node) {
        if (node.id != ChunkId::object_node) return std::string(node.body);
        std::string renamed;
        for (auto [id, body] : chunks_in(node.body)) {
            std::string new_name;
            if (id == ChunkId::node_header) new_name = name_for_node(take_until(body, '\0')) + '\0';
            renamed += chunk_bytes(id, new_name.append(body));
        }
        return renamed;
    }

    std::string name_for_node(std::string_view name) {
        const auto entry = namesakes_.find(name);
        if (entry == namesakes_.end()) return std::string(name);
        auto& [objects, nodes] = entry->second;
        const std::size_t index = objects[std::min(nodes++, objects.size() - 1)];
        return is_placeable_[index] ? unique_name(index) : "<no object>";
    }

    ImportRequest result_{Format::three_ds};
    std::vector<bool> is_placeable_;  ///< of each object; a node would turn one with a flat frame into NaN
    std::map<std::string_view, SameNamed> namesakes_;
};

}  // namespace

ImportRequest prepare_3ds(std::string_view bytes) {
    if (!bytes.starts_with("MM")) throw damaged("it does not begin like a 3DS file");
    return ThreeDsRewriter().rewrite(take_chunk(bytes).body);
}

}  // namespace simrob::host::meshes
