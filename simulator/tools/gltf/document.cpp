#include "tools/gltf/document.hpp"

#include <algorithm>
#include <bit>

#include "io/files/output_path.hpp"

namespace simrob::host::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

constexpr std::string_view json_start = R"({"asset":{"generator":"SimRob )";
constexpr std::size_t json_offset = 20;  // bytes: the file's header, and that of the first chunk

template <typename Number>
std::string_view bytes_of(std::span<const Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

std::string word(std::size_t number) {
    const std::array words{static_cast<std::uint32_t>(number)};
    return std::string(bytes_of<std::uint32_t>(words));
}

void pad_to_word(std::string& bytes, char filler) {
    bytes.append((4 - bytes.size() % 4) % 4, filler);
}

/// Names from a mesh file need not be UTF-8.
std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::size_t Document::add(const std::string& list, Json item) {
    json_[list].push_back(std::move(item));
    return count(list) - 1;
}

std::size_t Document::share(const std::string& list, Json item) {
    const auto [entry, is_new] = shared_.try_emplace(list + text_of(item), count(list));
    if (is_new) add(list, std::move(item));
    return entry->second;
}

std::size_t Document::add_light(Json light) {
    constexpr const char* extension = "KHR_lights_punctual";
    share("extensionsUsed", extension);
    Json& lights = json_["extensions"][extension]["lights"];
    lights.push_back(std::move(light));
    return lights.size() - 1;
}

std::size_t Document::add_floats(std::span<const float> numbers, std::size_t width, Usage usage) {
    const bool is_for_vertices = usage == Usage::position || usage == Usage::attribute;
    const Json layout =
        is_for_vertices ? Json{{"target", gl_array_buffer}, {"byteStride", width * sizeof(float)}} : Json::object();
    Json accessor{{"bufferView", share_view(bytes_of(numbers), layout)},
                  {"componentType", gl_float},
                  {"count", numbers.size() / width},
                  {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}};
    if (usage == Usage::position || usage == Usage::time) {
        std::vector<float> least(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(width));
        std::vector<float> most = least;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            least[i % width] = std::min(least[i % width], numbers[i]);
            most[i % width] = std::max(most[i % width], numbers[i]);
        }
        accessor["min"] = least;
        accessor["max"] = most;
    }
    return share("accessors", std::move(accessor));
}

std::size_t Document::add_indices(std::span<const std::uint32_t> indices) {
    return share("accessors", {{"bufferView", share_view(bytes_of(indices), {{"target", gl_element_array_buffer}})},
                               {"componentType", gl_unsigned_int},
                               {"count", indices.size()},
                               {"type", "SCALAR"}});
}

std::size_t Document::add_image(std::string_view file, const std::string& mime_type) {
    return share("images", {{"bufferView", share_view(file, Json::object())}, {"mimeType", mime_type}});
}

std::size_t Document::count(const std::string& list) const {
    return json_.contains(list) ? json_[list].size() : 0;
}

std::size_t Document::share_view(std::string_view bytes, Json layout) {
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    const auto [first, last] = offsets_.equal_range(hash);
    auto stored = std::find_if(
        first, last, [&](const auto& entry) { return buffer_.compare(entry.second, bytes.size(), bytes) == 0; });
    if (stored == last) {
        stored = offsets_.emplace(hash, buffer_.size());
        buffer_ += bytes;
        pad_to_word(buffer_, '\0');
    }
    layout.update({{"buffer", 0}, {"byteOffset", stored->second}, {"byteLength", bytes.size()}});
    return share("bufferViews", std::move(layout));
}

std::string Document::glb_header() const {
    std::string text = std::string(json_start) + SIMROB_VERSION R"(","version":"2.0"},"scene":0,)" +
                       R"("buffers":[{"byteLength":)" + std::to_string(buffer_.size()) + "}]," +
                       text_of(json_).substr(1);
    pad_to_word(text, ' ');
    const std::string buffer_chunk = word(buffer_.size()) + std::string("BIN\0", 4);
    const std::size_t length = json_offset + text.size() + buffer_chunk.size() + buffer_.size();
    return "glTF" + word(2) + word(length) + word(text.size()) + "JSON" + text + buffer_chunk;
}

bool is_our_glb(const std::filesystem::path& path) {
    return start_of_file(path, json_offset + json_start.size()).ends_with(json_start);
}

}  // namespace simrob::host::gltf
