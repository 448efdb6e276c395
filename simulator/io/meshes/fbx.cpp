// FBX, binary and text. The lengths of its lists of corners can be read without unpacking them, and every three corners
// make at least one triangle.
#include <fmt/format.h>

#include "io/meshes/scanning.hpp"
#include "io/meshes/survey.hpp"

namespace simrob::host::meshes {
namespace {

constexpr std::string_view fbx_magic = "Kaydara FBX Binary";
constexpr std::string_view corner_list = "PolygonVertexIndex";

class BinaryFbxSurveyor {
public:
    explicit BinaryFbxSurveyor(std::string_view bytes) : bytes_(bytes), rest_(bytes) {}

    SceneSize measure() {
        constexpr std::size_t version_offset = 23;
        constexpr std::uint32_t first_wide_version = 7500;
        take_bytes(rest_, version_offset);
        has_wide_offsets_ = take<std::uint32_t>(rest_) >= first_wide_version;
        while (read_record(1)) {
        }
        return size_;
    }

private:
    std::uint64_t take_offset() { return has_wide_offsets_ ? take<std::uint64_t>(rest_) : take<std::uint32_t>(rest_); }
    std::size_t position() const { return bytes_.size() - rest_.size(); }

    /// False for the record of zeros that ends a list.
    bool read_record(std::size_t depth) {
        check_nesting(depth);
        const std::uint64_t end = take_offset();
        if (end > bytes_.size()) {
            throw cut_short(fmt::format("a record ends at byte {}, and the file at {}", end, bytes_.size()));
        }
        take_offset();  // the number of properties
        const std::uint64_t property_bytes = take_offset();
        const std::string_view name = take_bytes(rest_, take<std::uint8_t>(rest_));
        std::string_view properties = take_bytes(rest_, property_bytes);
        if (end == 0) return false;

        if (name == "Model") ++size_.objects;
        if (name == corner_list && take<char>(properties) == 'i')
            size_.triangles += take<std::uint32_t>(properties) / 3;
        while (position() < end)
            read_record(depth + 1);
        if (position() != end) throw damaged("a record overruns its parent");
        return true;
    }

    std::string_view bytes_;
    std::string_view rest_;
    bool has_wide_offsets_ = false;
    SceneSize size_;
};

SceneSize measure_text_fbx(std::string_view text) {
    SceneSize size;
    std::size_t depth = 0;
    while (!text.empty()) {
        std::string_view line = without_blanks(take_until(text, '\n'));
        if (line.starts_with("Model:")) ++size.objects;
        if (std::string_view rest = line; line.starts_with(corner_list)) {  // PolygonVertexIndex: *24 {
            take_until(rest, '*');
            size.triangles += to_integer<std::uint32_t>(take_word(rest)).value_or(0) / 3;
            check_size(size);
        }
        for (bool is_quoted = false; const char letter : line) {
            if (letter == '"') is_quoted = !is_quoted;
            if (is_quoted) continue;
            if (letter == ';') break;  // a comment
            if (letter == '{') check_nesting(++depth);
            if (letter == '}' && depth > 0) --depth;
        }
    }
    if (depth > 0) throw cut_short("it ends before its braces close");
    return size;
}

}  // namespace

Survey survey_fbx(std::string bytes) {
    const bool is_binary = bytes.starts_with(fbx_magic);
    Survey survey{Format::fbx, is_binary ? std::move(bytes) : as_plain_text(std::move(bytes))};
    survey.size = is_binary ? BinaryFbxSurveyor(survey.content).measure() : measure_text_fbx(survey.content);
    check_size(survey.size);
    return survey;
}

}  // namespace simrob::host::meshes
