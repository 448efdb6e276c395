// glTF 2 and its binary container GLB. Files of glTF 1 go to assimp unmeasured.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/meshes/scanning.hpp"
#include "io/meshes/survey.hpp"

namespace simrob::host::meshes {
namespace {

using Json = nlohmann::json;

std::string_view json_in_glb(std::string_view bytes) {
    constexpr std::size_t header_bytes = 20;  // magic, version and length, then the first chunk's length and type
    if (bytes.size() < header_bytes) throw cut_short("it ends within its header");
    const auto header = take<std::array<std::uint32_t, 5>>(bytes);
    if (const std::size_t size = header_bytes + bytes.size(); header[2] > size) {
        throw cut_short(fmt::format("its header promises {} bytes, and it holds {}", header[2], size));
    }
    return take_bytes(bytes, header[3]);
}

/// The JSON text without the content of its data URIs, which would be slow to parse. Checks its nesting.
std::string without_data_uris(std::string_view text) {
    std::string kept;
    std::size_t depth = 0;
    while (!text.empty()) {
        const char letter = take<char>(text);
        kept += letter;
        if (letter == '{' || letter == '[') check_nesting(++depth);
        if ((letter == '}' || letter == ']') && depth > 0) --depth;
        if (letter != '"') continue;
        if (text.starts_with("data:") && !text.substr(0, text.find('"')).ends_with('\\')) {
            take_until(text, '"');
            kept += "data:\"";
            continue;
        }
        for (bool is_escaped = false, has_ended = false; !has_ended && !text.empty();) {
            kept += take<char>(text);
            has_ended = kept.back() == '"' && !is_escaped;
            is_escaped = kept.back() == '\\' && !is_escaped;
        }
    }
    if (depth > 0) throw cut_short("it ends before its brackets close");
    return kept;
}

/// An absent list is an empty one.
const Json& list_in(const Json& object, const char* key) {
    static const Json none = Json::array();
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

void check_extensions(const Json& document) {
    for (const Json& extension : list_in(document, "extensionsRequired")) {
        // assimp ignores these, and would give the wrong geometry.
        for (const char* name : {"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression",
                                 "EXT_mesh_gpu_instancing"}) {
            if (extension != name) continue;
            throw Refusal(fmt::format("it needs {}, which is not supported. Export it again without that", name));
        }
    }
}

std::uint64_t triangles_of(const Json& mesh, const Json& accessors) {
    constexpr int triangle_list = 4;  // lower modes are points and lines, higher ones strips and fans
    std::uint64_t triangles = 0;
    for (const Json& primitive : list_in(mesh, "primitives")) {
        const int mode = primitive.value("mode", triangle_list);
        const Json& attributes = list_in(primitive, "attributes");
        if (mode < triangle_list || !attributes.contains("POSITION")) continue;
        const auto accessor = primitive.value("indices", attributes.at("POSITION").get<std::size_t>());
        const auto corners = accessors.at(accessor).at("count").get<std::uint32_t>();
        triangles += mode == triangle_list ? corners / 3 : std::max(corners, 2U) - 2;
    }
    return triangles;
}

void survey_nodes(const Json& document, Survey& survey) {
    const Json& meshes = list_in(document, "meshes");
    std::vector<std::uint64_t> triangles;
    for (const Json& mesh : meshes) {
        triangles.push_back(triangles_of(mesh, list_in(document, "accessors")));
    }
    std::vector<GraphNode> graph;
    for (const Json& node : list_in(document, "nodes")) {
        const std::string label = fmt::format("nodes[{}]", graph.size());  // assimp's name for a node without one
        graph.push_back({0, list_in(node, "children").get<std::vector<std::size_t>>()});
        if (!node.contains("mesh")) continue;
        const auto mesh = node.at("mesh").get<std::size_t>();
        const std::string mesh_name = meshes.at(mesh).value("name", "");
        if (node.value("name", "").empty()) survey.object_names[label] = mesh_name;
        graph.back().triangles = triangles[mesh];
    }
    const Json& scenes = list_in(document, "scenes");
    if (scenes.empty()) throw Refusal("it has no scene. Export it again with its objects in a scene");
    const Json& scene = scenes.at(document.value("scene", std::size_t{0}));
    graph.push_back({0, list_in(scene, "nodes").get<std::vector<std::size_t>>()});
    survey.size = placed_size(graph, graph.size() - 1);
}

void read_buffers(const Json& document, Companions& companions, Survey& survey) {
    for (const Json& buffer : list_in(document, "buffers")) {
        const std::string uri = buffer.value("uri", "");
        if (uri.empty() || uri.starts_with("data:") || survey.side_files.contains(uri)) continue;
        std::optional<std::string> content = companions.read(uri);
        if (!content) throw Refusal(fmt::format("its buffer '{}' is missing. Put that beside the mesh", excerpt(uri)));
        if (const auto length = buffer.value("byteLength", std::size_t{0}); length > content->size()) {
            throw cut_short(
                fmt::format("its buffer '{}' should hold {} bytes, not {}", excerpt(uri), length, content->size()));
        }
        survey.side_files[uri] = std::move(*content);
    }
}

}  // namespace

Survey survey_gltf(std::string bytes, Companions& companions) {
    const bool is_binary = bytes.starts_with("glTF");
    Survey survey{is_binary ? Format::glb : Format::gltf,
                  is_binary ? std::move(bytes) : as_plain_text(std::move(bytes))};
    try {
        const Json document = Json::parse(without_data_uris(is_binary ? json_in_glb(survey.content) : survey.content));
        check_extensions(document);
        const bool is_gltf_1 = list_in(document, "meshes").is_object();
        if (!is_gltf_1) survey_nodes(document, survey);
        read_buffers(document, companions, survey);
    } catch (const Json::parse_error&) {
        throw damaged("its JSON text cannot be parsed");
    } catch (const Json::exception& error) {
        std::string_view cause = error.what();
        take_word(cause);  // the library's code for the error
        throw damaged(fmt::format("its JSON text breaks the rules of glTF ({})", excerpt(without_blanks(cause))));
    }
    return survey;
}

}  // namespace simrob::host::meshes
