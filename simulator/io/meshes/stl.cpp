#include "io/meshes/stl.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/files/file_source.hpp"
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
    const std::string start = lower_case(as_plain_text(bytes.substr(0, 2 * stl_header_bytes)));
    return without_blanks(start).starts_with("solid") && start.find('\0') == std::string::npos;
}

void read_binary_stl(std::string_view bytes, Scene& scene) {
    const std::uint64_t facets = stated_facets(bytes);
    bytes.remove_prefix(stl_header_bytes);
    if (facets > bytes.size() / stl_facet_bytes) {
        throw cut_short(
            fmt::format("its header promises {} triangles, and it holds {}", facets, bytes.size() / stl_facet_bytes));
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

class TextStlReader {
public:
    explicit TextStlReader(std::string_view text) : text_(text), rest_(text) {}

    void read(Scene& scene) {
        check_size({count_facets()});
        while (accept("solid")) {
            MeshPart& solid = add_solid(scene, read_name());
            while (accept("facet"))
                add_facet(solid, read_facet());
            expect("endsolid");
            take_until(rest_, '\n');
        }
        if (accept("facet")) throw fault("solid");
    }

private:
    /// Counts the word "outer" from its u, which no other keyword has, so that the search is fast.
    std::uint64_t count_facets() const {
        std::uint64_t facets = 0;
        for (const std::string_view ending : {"uter", "UTER"}) {
            for (auto at = text_.find(ending); at != std::string_view::npos; at = text_.find(ending, at + 1))
                ++facets;
        }
        return facets;
    }

    /// The name is the rest of the line, unless the whole file is on that line.
    std::string_view read_name() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        return without_blanks(take_bytes(rest_, std::min(line.size(), line.find("facet normal"))));
    }

    std::array<StlPoint, 3> read_facet() {
        if (accept("normal")) {
            for (int i = 0; i < 3; ++i)
                take_word(rest_);
        }
        expect("outer");
        expect("loop");
        std::array<StlPoint, 3> corners{};
        for (StlPoint& corner : corners) {
            expect("vertex");
            std::ranges::generate(corner, [&] { return read_number(); });
        }
        expect("endloop");
        expect("endfacet");
        return corners;
    }

    float read_number() {
        std::string_view after = rest_;
        const std::optional<float> number = to_real(take_word(after));
        if (!number) throw fault("a number");
        rest_ = after;
        return *number;
    }

    bool accept(std::string_view keyword) {
        std::string_view after = rest_;
        const std::string_view word = take_word(after);
        if (word != keyword && lower_case(std::string(word)) != keyword) return false;
        rest_ = after;
        return true;
    }

    void expect(std::string_view keyword) {
        if (!accept(keyword)) throw fault(keyword);
    }

    Refusal fault(std::string_view expected) {
        const std::string_view found = take_word(rest_);
        if (without_blanks(rest_).empty()) return cut_short("it ends before its endsolid line");
        const auto line = 1 + std::count(text_.data(), found.data(), '\n');
        return damaged(fmt::format("line {} has '{}' in place of {}", line, excerpt(found), expected));
    }

    std::string_view text_;
    std::string_view rest_;
};

}  // namespace

Scene read_stl(std::string bytes) {
    Scene scene;
    scene.paints.emplace_back();
    if (is_text_stl(bytes)) {
        TextStlReader(as_plain_text(std::move(bytes))).read(scene);
    } else {
        read_binary_stl(bytes, scene);
    }
    return scene;
}

}  // namespace simrob::host::meshes
