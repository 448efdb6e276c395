// Small mesh files of every format, written from the formats' descriptions and without the loader's code.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <variant>
#include <vector>

namespace simrob::host::test::samples {

struct Solid {
    std::vector<float> coordinates;  ///< three for each vertex
    std::vector<int> corners;        ///< three for each triangle

    std::size_t vertices() const { return coordinates.size() / 3; }
    std::size_t triangles() const { return corners.size() / 3; }
    std::array<float, 3> point(std::size_t i) const {
        return {coordinates[3 * i], coordinates[3 * i + 1], coordinates[3 * i + 2]};
    }
};

/// From the origin to (x, y, z), shifted along x.
inline Solid cuboid(float x, float y, float z, float shift = 0) {
    Solid solid{{}, {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
    for (int i = 0; i < 8; ++i) {
        solid.coordinates.insert(solid.coordinates.end(), {shift + (i & 1 ? x : 0), i & 2 ? y : 0, i & 4 ? z : 0});
    }
    return solid;
}

/// A thousand triangles, for instances to multiply.
inline Solid thousand_triangles() {
    Solid solid = cuboid(1, 1, 1);
    solid.corners.resize(3000);
    return solid;
}

template <typename... Values>
std::string bytes_of(const Values&... values) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    return bytes;
}

template <typename Value>
std::string list_bytes(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

inline std::uint32_t length_of(const std::string& bytes) {
    return static_cast<std::uint32_t>(bytes.size());
}

inline std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i)
        all += text;
    return all;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

// 3DS

inline std::string chunk(std::uint16_t id, const std::string& body) {
    return bytes_of(id, length_of(body) + 6) + body;
}

/// Its own frame is at `origin`; its vertices are stored where they stand.
inline std::string object_3ds(const std::string& name, const Solid& solid, std::array<float, 3> origin = {},
                              const std::string& material = "") {
    const auto count = static_cast<std::uint16_t>(solid.triangles());
    std::string faces = bytes_of(count);
    std::string painted = material + '\0' + bytes_of(count);
    for (std::uint16_t i = 0; i < count; ++i) {
        for (int k = 0; k < 3; ++k)
            faces += bytes_of(static_cast<std::uint16_t>(solid.corners[3 * i + k]));
        faces += bytes_of(std::uint16_t{0});
        painted += bytes_of(i);
    }
    const std::string vertices = bytes_of(static_cast<std::uint16_t>(solid.vertices())) + list_bytes(solid.coordinates);
    const std::string frame = bytes_of(std::array<float, 9>{1, 0, 0, 0, 1, 0, 0, 0, 1}, origin);
    if (!material.empty()) faces += chunk(0x4130, painted);
    return chunk(0x4000,
                 name + '\0' + chunk(0x4100, chunk(0x4110, vertices) + chunk(0x4160, frame) + chunk(0x4120, faces)));
}

inline std::string material_3ds(const std::string& name, const std::string& texture) {
    return chunk(0xAFFF, chunk(0xA000, name + '\0') + chunk(0xA200, chunk(0xA300, texture + '\0')));
}

inline std::string node_3ds(const std::string& name, std::array<float, 3> position, std::array<float, 3> pivot = {},
                            int parent = -1) {
    const std::string header = name + '\0' + bytes_of(0U, static_cast<std::int16_t>(parent));
    const std::string one_key = std::string(10, '\0') + bytes_of(1U, 0U, std::uint16_t{0}, position);
    return chunk(0xB002, chunk(0xB010, header) + chunk(0xB013, bytes_of(pivot)) + chunk(0xB020, one_key));
}

inline std::string file_3ds(const std::string& editor, const std::string& nodes = "") {
    return chunk(0x4D4D, chunk(0x3D3D, editor) + (nodes.empty() ? "" : chunk(0xB000, nodes)));
}

// OBJ, STL and PLY

inline std::string obj(const Solid& solid) {
    std::string text;
    for (std::size_t i = 0; i < solid.vertices(); ++i)
        text += fmt::format("v {}\n", fmt::join(solid.point(i), " "));
    for (std::size_t i = 0; i < solid.corners.size(); i += 3) {
        text += fmt::format("f {} {} {}\n", solid.corners[i] + 1, solid.corners[i + 1] + 1, solid.corners[i + 2] + 1);
    }
    return text;
}

inline std::string text_stl(const Solid& solid, const std::string& name = "part") {
    std::string text = "solid " + name + "\n";
    for (std::size_t i = 0; i < solid.corners.size(); ++i) {
        if (i % 3 == 0) text += "facet normal 0 0 0\n outer loop\n";
        text += fmt::format("  vertex {}\n", fmt::join(solid.point(solid.corners[i]), " "));
        if (i % 3 == 2) text += " endloop\nendfacet\n";
    }
    return text + "endsolid\n";
}

inline std::string binary_stl(const Solid& solid, const std::string& comment = "") {
    std::string bytes = fmt::format("{:80}", comment) + bytes_of(static_cast<std::uint32_t>(solid.triangles()));
    for (std::size_t i = 0; i < solid.corners.size(); ++i) {
        if (i % 3 == 0) bytes += std::string(12, '\0');
        bytes += bytes_of(solid.point(solid.corners[i]));
        if (i % 3 == 2) bytes += std::string(2, '\0');
    }
    return bytes;
}

inline std::string ply_header(const Solid& solid, const std::string& encoding) {
    return fmt::format(
        "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        encoding, solid.vertices(), solid.triangles());
}

inline std::string text_ply(const Solid& solid) {
    std::string text = ply_header(solid, "ascii");
    for (std::size_t i = 0; i < solid.vertices(); ++i)
        text += fmt::format("{}\n", fmt::join(solid.point(i), " "));
    for (std::size_t i = 0; i < solid.corners.size(); i += 3) {
        text += fmt::format("3 {} {} {}\n", solid.corners[i], solid.corners[i + 1], solid.corners[i + 2]);
    }
    return text;
}

inline std::string binary_ply(const Solid& solid) {
    std::string bytes = ply_header(solid, "binary_little_endian") + list_bytes(solid.coordinates);
    for (std::size_t i = 0; i < solid.corners.size(); i += 3) {
        bytes += bytes_of('\3', solid.corners[i], solid.corners[i + 1], solid.corners[i + 2]);
    }
    return bytes;
}

// COLLADA

inline const std::string collada_instance = R"(<instance_geometry url="#shape"><bind_material><technique_common>
<instance_material symbol="slot" target="#ID7"/></technique_common></bind_material></instance_geometry>)";

struct Collada {
    Solid solid;
    std::string up = "Z_UP";
    std::string metres = "1";
    std::string nodes = R"(<node id="ID1" name="Front wall">)" + collada_instance + "</node>";
    std::string library_nodes;

    std::string text() const {
        return fmt::format(R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="{}"/><up_axis>{}</up_axis></asset>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common"><lambert>
<diffuse><color> 1 0 0 1 </color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="ID7" name="Red brick"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="shape"><mesh>
<source id="points"><float_array id="numbers" count="{}">{}</float_array><technique_common>
<accessor source="#numbers" count="{}" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor>
</technique_common></source><vertices id="vertices"><input semantic="POSITION" source="#points"/></vertices>
<triangles count="{}" material="slot"><input semantic="VERTEX" source="#vertices" offset="0"/><p>{}</p></triangles>
</mesh></geometry></library_geometries><library_nodes>{}</library_nodes>
<library_visual_scenes><visual_scene id="scene">{}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
)",
                           metres, up, solid.coordinates.size(), fmt::join(solid.coordinates, " "), solid.vertices(),
                           solid.triangles(), fmt::join(solid.corners, " "), library_nodes, nodes);
    }
};

// glTF

inline std::string base64(const std::string& bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair =
            static_cast<std::uint8_t>(bytes[bit / 8]) << 8U | static_cast<std::uint8_t>(bytes[bit / 8 + 1]);
        text += digits[pair >> (10 - bit % 8) & 63U];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

struct Gltf {
    Solid solid;
    std::string nodes = R"({"mesh": 0, "name": "Front wall"})";  ///< the first is the root
    std::string material = R"({"name": "Red brick"})";
    std::string image = "four";  ///< texture 0, in the buffer; a multiple of four bytes

    std::string buffer() const { return list_bytes(solid.coordinates) + list_bytes(solid.corners) + image; }

    std::string text(const std::string& uri) const {
        const std::size_t points = 4 * solid.coordinates.size();
        const std::size_t indices = 4 * solid.corners.size();
        return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": [{}],
"meshes": [{{"name": "Block", "primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1, "material": 0}}]}}],
"materials": [{}], "textures": [{{"source": 0}}], "images": [{{"bufferView": 2, "mimeType": "image/png"}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {}}},
  {{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": {}}}],
"bufferViews": [{{"buffer": 0, "byteLength": {}}}, {{"buffer": 0, "byteOffset": {}, "byteLength": {}}},
  {{"buffer": 0, "byteOffset": {}, "byteLength": {}}}],
"buffers": [{{{}"byteLength": {}}}]}})",
                           nodes, material, solid.vertices(), solid.corners.size(), points, points, indices,
                           points + indices, image.size(), uri.empty() ? "" : R"("uri": ")" + uri + "\", ",
                           buffer().size());
    }

    std::string with_data_uri() const { return text("data:application/octet-stream;base64," + base64(buffer())); }

    std::string glb() const {
        std::string json = text("");
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const std::string chunks =
            bytes_of(length_of(json)) + "JSON" + json + bytes_of(length_of(buffer())) + "BIN" + '\0' + buffer();
        return "glTF" + bytes_of(2U, length_of(chunks) + 12) + chunks;
    }
};

// FBX

/// A record, in the binary encoding and in text.
struct FbxRecord {
    struct Raw {
        std::string bytes;
    };
    using Property = std::variant<int, std::int64_t, double, std::string, Raw, std::vector<int>, std::vector<float>>;

    std::string name;
    std::vector<Property> properties;
    std::vector<FbxRecord> children;

    static std::string text_of(int number) { return fmt::to_string(number); }
    static std::string text_of(std::int64_t number) { return fmt::to_string(number); }
    static std::string text_of(double number) { return fmt::to_string(number); }
    static std::string text_of(const std::string& text) { return '"' + text + '"'; }
    static std::string text_of(const Raw& raw) { return text_of(base64(raw.bytes)); }
    template <typename Number>
    static std::string text_of(const std::vector<Number>& list) {
        return fmt::format("*{} {{\na: {}\n}}", list.size(), fmt::join(list, ","));
    }

    static std::string binary_of(int number) { return bytes_of('I', number); }
    static std::string binary_of(std::int64_t number) { return bytes_of('L', number); }
    static std::string binary_of(double number) { return bytes_of('D', number); }
    static std::string binary_of(const Raw& raw) { return bytes_of('R', length_of(raw.bytes)) + raw.bytes; }
    static std::string binary_of(std::string text) {
        if (const auto colons = text.find("::");
            colons != std::string::npos) {  // "Model::name" is stored the other way round
            text = text.substr(colons + 2) + '\0' + '\1' + text.substr(0, colons);
        }
        return bytes_of('S', length_of(text)) + text;
    }
    template <typename Number>
    static std::string binary_of(const std::vector<Number>& list) {
        const std::string bytes = list_bytes(list);
        return bytes_of(std::is_integral_v<Number> ? 'i' : 'f', length_of(bytes) / 4, 0U, length_of(bytes)) + bytes;
    }

    std::string text() const {
        std::vector<std::string> words(properties.size());
        std::ranges::transform(properties, words.begin(), [](const Property& property) {
            return std::visit([](const auto& value) { return text_of(value); }, property);
        });
        std::string inside;
        for (const FbxRecord& child : children)
            inside += child.text();
        return fmt::format("{}: {}{}\n", name, fmt::join(words, ", "), inside.empty() ? "" : " {\n" + inside + "}");
    }

    /// A record begins with the offset of its end in the file.
    void append_to(std::string& file) const {
        std::string values;
        for (const Property& property : properties) {
            values += std::visit([](const auto& value) { return binary_of(value); }, property);
        }
        const std::size_t start = file.size();
        file += bytes_of(0U, static_cast<std::uint32_t>(properties.size()), length_of(values),
                         static_cast<char>(name.size())) +
                name + values;
        for (const FbxRecord& child : children)
            child.append_to(file);
        if (!children.empty()) file += std::string(13, '\0');
        file.replace(start, 4, bytes_of(length_of(file)));
    }
};

struct Fbx {
    Solid solid;
    int up_axis = 2;
    int up_sign = 1;
    double centimetres = 100;  ///< in a unit
    std::string image;         ///< embedded, if not empty

    std::vector<FbxRecord> records() const {
        const std::int64_t root = 0, geometry = 1, model = 2, material = 3, texture = 4, video = 5;
        std::vector<int> corners = solid.corners;
        for (std::size_t i = 2; i < corners.size(); i += 3)
            corners[i] = ~corners[i];  // marks a polygon's last
        const FbxRecord version{"Version", {100}};
        const FbxRecord settings{"Properties70",
                                 {},
                                 {{"P", {"UpAxis", "int", "Integer", "", up_axis}},
                                  {"P", {"UpAxisSign", "int", "Integer", "", up_sign}},
                                  {"P", {"UnitScaleFactor", "double", "Number", "", centimetres}}}};
        const FbxRecord one_material{"LayerElementMaterial",
                                     {0},
                                     {{"MappingInformationType", {"AllSame"}},
                                      {"ReferenceInformationType", {"IndexToDirect"}},
                                      {"Materials", {std::vector{0}}}}};
        const FbxRecord layer{
            "Layer", {0}, {{"LayerElement", {}, {{"Type", {"LayerElementMaterial"}}, {"TypedIndex", {0}}}}}};
        FbxRecord objects{
            "Objects",
            {},
            {{"Geometry",
              {geometry, "Geometry::", "Mesh"},
              {{"Vertices", {solid.coordinates}}, {"PolygonVertexIndex", {corners}}, one_material, layer}},
             {"Model", {model, "Model::Front wall", "Mesh"}, {version}},
             {"Material", {material, "Material::Red brick", ""}, {version}}}};
        FbxRecord links{"Connections",
                        {},
                        {{"C", {"OO", model, root}}, {"C", {"OO", geometry, model}}, {"C", {"OO", material, model}}}};
        if (!image.empty()) {
            const FbxRecord file{"RelativeFilename", {"C:\\brick.png"}};
            objects.children.push_back({"Texture", {texture, "Texture::", ""}, {file}});
            objects.children.push_back({"Video",
                                        {video, "Video::", "Clip"},
                                        {{"Type", {"Clip"}}, file, {"Content", {FbxRecord::Raw{image}}}}});
            links.children.push_back({"C", {"OP", texture, material, "DiffuseColor"}});
            links.children.push_back({"C", {"OO", video, texture}});
        }
        return {
            {"FBXHeaderExtension", {}, {{"FBXVersion", {7400}}}}, {"GlobalSettings", {}, {settings}}, objects, links};
    }

    std::string text() const {
        std::string file = "; FBX 7.4.0 project file\n";
        for (const FbxRecord& record : records())
            file += record.text();
        return file;
    }

    std::string binary() const {
        std::string file = "Kaydara FBX Binary  " + bytes_of('\0', '\x1A', '\0', 7400U);
        for (const FbxRecord& record : records())
            record.append_to(file);
        return file + std::string(13, '\0');
    }
};

// Every format

struct Sample {
    std::string name;
    std::string content;
};

/// One solid, given z up, in every format and encoding.
inline std::vector<Sample> in_every_format(const Solid& solid) {
    Solid y_up = solid;
    for (std::size_t i = 0; i < solid.coordinates.size(); i += 3) {
        y_up.coordinates[i + 1] = solid.coordinates[i + 2];
        y_up.coordinates[i + 2] = -solid.coordinates[i + 1];
    }
    return {{"box.3ds", file_3ds(object_3ds("box", solid), node_3ds("box", {}))},
            {"box.obj", obj(solid)},
            {"text.stl", text_stl(solid)},
            {"binary.STL", binary_stl(solid)},
            {"text.ply", text_ply(solid)},
            {"binary.ply", binary_ply(solid)},
            {"box.dae", Collada{solid}.text()},
            {"box.gltf", Gltf{y_up}.with_data_uri()},
            {"box.glb", Gltf{y_up}.glb()},
            {"text.fbx", Fbx{solid}.text()},
            {"binary.fbx", Fbx{solid}.binary()}};
}

}  // namespace simrob::host::test::samples
