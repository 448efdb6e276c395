// What passes between the library and simrob-import. The library sends an ImportRequest, and gets a Reply. To one that
// wants a side file it sends that file's bytes, and gets another. Both are of one build, so numbers go as in memory.
#pragma once

#include <span>

#include "io/meshes/importer.hpp"
#include "runtime/platform/socket_stream.hpp"

namespace simrob::host::meshes {

struct Reply {
    enum class Kind { scene, refusal, wants_side_file };

    Kind kind = Kind::scene;
    std::string text;  ///< the refusal, or the file's name
    Scene scene;
};

/// Gives `archive` the fields of a message, or of a part of one. One description thus serves to send and to receive.
template <typename Archive, typename Value>
void pass(Archive& archive, Value& value) {
    using Type = std::remove_const_t<Value>;
    const auto fields = [&](auto&... each) { (pass(archive, each), ...); };
    if constexpr (std::is_trivially_copyable_v<Type>) {
        archive.items(std::span(&value, 1));
    } else if constexpr (std::is_same_v<Type, ImportRequest>) {
        fields(value.format, value.object_names, value.up, value.content);
    } else if constexpr (std::is_same_v<Type, Reply>) {
        fields(value.kind, value.text, value.scene);
    } else if constexpr (std::is_same_v<Type, Scene>) {
        fields(value.instances, value.materials, value.lights, value.images, value.shapes);
    } else if constexpr (std::is_same_v<Type, MeshPart>) {
        fields(value.material, value.vertices, value.triangles);
    } else if constexpr (std::is_same_v<Type, Scene::Instance>) {
        fields(value.name, value.shape, value.transform);
    } else if constexpr (std::is_same_v<Type, Scene::MaterialEntry>) {
        fields(value.material, value.texture_name, value.image, value.texture_replaces_colour);
    } else if constexpr (std::is_same_v<Type, Material>) {
        fields(value.name, value.diffuse, value.specular, value.shininess, value.opacity);
    } else if constexpr (std::is_same_v<Type, Light>) {
        fields(value.name, value.kind, value.position, value.direction, value.colour, value.cone);
    } else if constexpr (std::is_same_v<Type, Vec3> || std::is_same_v<Type, Transform>) {
        archive.items(std::span(value.data(), sizeof value / sizeof(double)));
    } else {  // a string or a vector
        archive.length(value);
        if constexpr (std::is_trivially_copyable_v<typename Type::value_type>) {
            archive.items(std::span(value));
        } else {
            for (auto& item : value)
                pass(archive, item);
        }
    }
}

struct MessageWriter {
    SocketStream& stream;

    void items(auto span) { stream.write(std::as_bytes(span)); }
    void length(const auto& list) {
        const std::size_t size = list.size();
        items(std::span(&size, 1));
    }
};

struct MessageReader {
    SocketStream& stream;
    bool is_whole = true;

    void items(auto span) { is_whole = is_whole && stream.read(std::as_writable_bytes(span)); }
    void length(auto& list) {
        std::size_t size = 0;
        items(std::span(&size, 1));
        list.resize(is_whole ? size : 0);
    }
};

template <typename Message>
void send_message(SocketStream& stream, const Message& message) {
    MessageWriter writer{stream};
    pass(writer, message);
    stream.flush();
}

/// Nothing if the other process has ended.
template <typename Message>
std::optional<Message> receive_message(SocketStream& stream) {
    MessageReader reader{stream};
    Message message;
    pass(reader, message);
    return reader.is_whole ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace simrob::host::meshes
