#include "io/meshes/stl.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/letter_case.hpp"
#include "io/files/text.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

using StlPoint = std::array<float, 3>;

constexpr std::size_t stl_comment_bytes = 80;
constexpr std::size_t stl_header_bytes = stl_comment_bytes + sizeof(std::uint32_t);
constexpr std::size_t stl_facet_bytes = 50;  // a normal, three corners and a 16-bit attribute

MeshPart& add_solid(Scene& scene, std::string_view name) {
    check_size({.objects = scene.instances.size() + 1});
    scene.instances.push_back({std::string(name), scene.shapes.size()});
    return scene.shapes.emplace_back();
}

void add_facet(MeshPart& solid, const std::array<StlPoint, 3>& corners) {
    const auto first = static_cast<std::uint32_t>(solid.vertices.size());
    solid.triangles.push_back({first, first + 1, first + 2});
    for (const StlPoint& corner : corners) {
        solid.vertices.push_back({corner});
    }
}

std::uint64_t stated_facets(std::string_view bytes) {
    if (bytes.size() < stl_header_bytes) throw cut_short("it ends within the header of a binary STL file");
    bytes.remove_prefix(stl_comment_bytes);
    return take<std::uint32_t>(bytes);
}

/// A binary file's comment may begin with "solid" too, but its count of facets has a zero byte, which text has not.
bool is_text_stl(const std::string& bytes) {
    if (bytes.size() >= stl_header_bytes && bytes.size() == stl_header_bytes + stl_facet_bytes * stated_facets(bytes)) {
        return false;
    }
    const std::string start = lower_case(decode_text(bytes.substr(0, 2 * stl_header_bytes)));
    return without_blanks(start).starts_with("solid") && start.find('\0') == std::string::npos;
}

void read_binary_stl(std::string_view bytes, Scene& scene) {
    const std::uint64_t facets = stated_facets(bytes);
    bytes.remove_prefix(stl_header_bytes);
    if (facets > bytes.size() / stl_facet_bytes) {
        throw cut_short(
            fmt::format("its header says {} triangles, but it holds {}", facets, bytes.size() / stl_facet_bytes));
    }
    check_size({facets});
    MeshPart& solid = add_solid(scene, "");
    solid.triangles.reserve(facets);
    solid.vertices.reserve(3 * facets);
    for (std::uint64_t i = 0; i < facets; ++i) {
        std::string_view facet = take_bytes(bytes, stl_facet_bytes).substr(sizeof(StlPoint));
        add_facet(solid, take<std::array<StlPoint, 3>>(facet));
    }
}

/// Passes over normals, and the words that only frame the corners.
void read_text_stl(std::string_view text, Scene& scene) {
    std::string_view rest = text;
    const auto fault = [&](std::string_view problem) {
        if (without_blanks(rest).empty()) return cut_short("it ends before its endsolid line");
        return damaged(fmt::format("line {} {}", 1 + std::count(text.data(), rest.data(), '\n'), problem));
    };
    MeshPart* solid = nullptr;
    std::vector<float> numbers;  // of the open facet
    SceneSize size;
    for (std::string word; !(word = lower_case(std::string(take_word(rest)))).empty();) {
        if (word == "vertex") {
            for (int axis = 0; axis < 3; ++axis) {
                const std::optional<float> number = to_real(take_word(rest));
                if (!number) throw fault("has a missing or malformed number");
                numbers.push_back(*number);
            }
        } else if (word == "endfacet") {
            if (solid == nullptr || numbers.size() != 9) throw fault("ends a facet that is not a triangle of a solid");
            std::array<StlPoint, 3> corners{};
            std::memcpy(corners.data(), numbers.data(), sizeof corners);
            add_facet(*solid, corners);
            numbers.clear();
            ++size.triangles;
            check_size(size);
        } else if (word == "solid") {  // its name is the rest of the line, unless the whole file is on that line
            const std::string_view line = rest.substr(0, rest.find('\n'));
            solid =
                &add_solid(scene, without_blanks(take_bytes(rest, std::min(line.size(), line.find("facet normal")))));
        } else if (word == "endsolid") {
            if (!numbers.empty()) throw fault("ends a solid within a facet");
            solid = nullptr;
            take_until(rest, '\n');
        }
    }
    if (solid != nullptr) throw cut_short("it ends before its endsolid line");
}

}  // namespace

Scene read_stl(std::string bytes) {
    Scene scene;
    scene.materials.emplace_back();
    if (is_text_stl(bytes)) {
        read_text_stl(with_line_feeds(decode_text(std::move(bytes))), scene);
    } else {
        read_binary_stl(bytes, scene);
    }
    return scene;
}

}  // namespace simrob::host::meshes
