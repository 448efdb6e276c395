// A glTF 2.0 file in memory: its JSON, and one buffer with all the numbers and images.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

namespace simrob::host::gltf {

using Json = nlohmann::json;

/// What an accessor's numbers are for.
enum class Usage { position, attribute, time, keyframe };

class Document {
public:
    // Each gives the index of the new item.
    /// To a list at the top, such as "nodes".
    std::size_t add(const std::string& list, Json item);
    /// The same, unless an equal one has been shared already.
    std::size_t share(const std::string& list, Json item);
    std::size_t add_light(Json light);
    /// An accessor with `width` numbers to an element. Equal ones are stored once.
    std::size_t add_floats(std::span<const float> numbers, std::size_t width, Usage usage);
    std::size_t add_indices(std::span<const std::uint32_t> indices);
    std::size_t add_image(std::string_view file, const std::string& mime_type);

    std::size_t count(const std::string& list) const;
    const std::string& buffer() const { return buffer_; }
    /// All that a GLB file has before the buffer.
    std::string glb_header() const;

private:
    /// `layout` has the view's keys but for its place in the buffer.
    std::size_t share_view(std::string_view bytes, Json layout);

    Json json_ = Json::object();
    std::string buffer_;
    std::map<std::string, std::size_t> shared_;        ///< by list and text
    std::multimap<std::size_t, std::size_t> offsets_;  ///< in the buffer, by the hash of the bytes there
};

/// Whether a file starts as `Document::glb_header` does.
bool is_our_glb(const std::filesystem::path& path);

}  // namespace simrob::host::gltf
