// assimp loads a cut PLY file in silence, so this checks that the body holds what the header promises.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/meshes/preparation.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

struct PlyProperty {
    std::size_t value_bytes = 0;
    std::size_t length_bytes = 0;  ///< 0 unless it is a list
};

struct PlyElement {
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

std::size_t ply_type_bytes(std::string_view type) {
    if (type == "double" || type == "float64") return 8;
    if (type == "float" || type.ends_with("int") || type.ends_with("32")) return 4;
    if (type.ends_with("short") || type.ends_with("16")) return 2;
    if (type.ends_with("char") || type.ends_with("8")) return 1;
    throw damaged(fmt::format("its header has the unknown type '{}'", excerpt(type)));
}

class PlyChecker {
public:
    explicit PlyChecker(std::string_view bytes) : rest_(bytes) {}

    void check() {
        read_header();
        for (const PlyElement& element : elements_) {
            for (std::uint64_t i = 0; i < element.count; ++i)
                skip_record(element);
        }
    }

private:
    void read_header() {
        while (!rest_.empty()) {
            std::string_view line = take_until(rest_, '\n');
            const std::string_view keyword = take_word(line);
            if (keyword == "end_header") return;
            if (keyword == "format") encoding_ = take_word(line);
            if (keyword == "property" && !elements_.empty()) elements_.back().properties.push_back(read_property(line));
            if (keyword == "element") {
                take_word(line);  // its name
                elements_.push_back({to_integer(take_word(line)).value_or(0)});
            }
        }
        throw damaged("it has no end_header line");
    }

    static PlyProperty read_property(std::string_view words) {
        const std::string_view type = take_word(words);
        if (type != "list") return {ply_type_bytes(type)};
        const std::size_t length_bytes = ply_type_bytes(take_word(words));
        return {ply_type_bytes(take_word(words)), length_bytes};
    }

    void skip_record(const PlyElement& element) {
        if (element.properties.empty()) throw damaged("its header has an element without properties");
        for (const PlyProperty& property : element.properties) {
            const std::uint64_t length = property.length_bytes > 0 ? to_length(take_value(property.length_bytes)) : 1;
            for (std::uint64_t i = 0; i < length; ++i)
                take_value(property.value_bytes);
        }
    }

    std::string_view take_value(std::size_t bytes) {
        std::string_view value;
        if (encoding_ == "ascii") {
            value = take_word(rest_);
        } else if (bytes <= rest_.size()) {
            value = take_bytes(rest_, bytes);
        }
        if (value.empty()) throw cut_short("it holds fewer vertices or faces than its header says");
        return value;
    }

    std::uint64_t to_length(std::string_view value) const {
        if (encoding_ == "ascii") {
            const std::optional<std::uint64_t> length = to_integer(value);
            if (!length) throw damaged(fmt::format("a list has the length '{}'", excerpt(value)));
            return *length;
        }
        std::array<char, sizeof(std::uint64_t)> bytes{};
        std::ranges::copy(value, bytes.begin());
        if (encoding_ == "binary_big_endian") std::ranges::reverse_copy(value, bytes.begin());
        return std::bit_cast<std::uint64_t>(bytes);
    }

    std::string_view rest_;
    std::string_view encoding_;
    std::vector<PlyElement> elements_;
};

}  // namespace

ImportRequest prepare_ply(std::string content) {
    PlyChecker(content).check();
    content += '\n';  // assimp drops a last line that has no end
    return {Format::ply, std::move(content)};
}

}  // namespace simrob::host::meshes
