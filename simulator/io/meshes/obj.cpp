#include "io/meshes/obj.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/files/text.hpp"
#include "io/meshes/mtl.hpp"
#include "io/meshes/polygon.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

/// Steps through the lines of a file, each with those that a backslash joins to it.
class ObjStatements {
public:
    explicit ObjStatements(std::string_view text) : text_(text), rest_(text) {}

    /// False at the end.
    bool advance() {
        if (rest_.empty()) return false;
        const char* start = rest_.data();
        std::string_view line = without_blanks(take_until(rest_, '\n'));
        const bool is_comment = line.starts_with('#');
        while (!is_comment && line.ends_with('\\') && !rest_.empty())
            line = without_blanks(take_until(rest_, '\n'));
        statement_ = arguments_ = {start, line.data() + line.size()};
        keyword_ = take_word(arguments_);
        return true;
    }

    std::string_view keyword() const { return keyword_; }
    /// The rest of the statement, for a name may hold any character.
    std::string_view name() const { return without_blanks(arguments_); }

    /// Empty at the end of the statement, or at a comment.
    std::string_view take_argument() {
        std::string_view word = take_word(arguments_);
        while (word == "\\")
            word = take_word(arguments_);
        if (word.ends_with('\\')) word.remove_suffix(1);
        return word.starts_with('#') ? std::string_view() : word;
    }

    /// Whether this is the last line and has no end, as when a file is cut at a random byte.
    bool is_at_open_end() const { return rest_.empty() && !text_.ends_with('\n') && !text_.ends_with('\r'); }
    std::ptrdiff_t line_number() const { return 1 + std::count(text_.data(), statement_.data(), '\n'); }

    Refusal fault(std::string_view problem) const {
        const std::string symptom =
            fmt::format("line {} ('{}') {}", line_number(), excerpt(without_blanks(statement_)), problem);
        return is_at_open_end() ? cut_short(symptom) : damaged(symptom);
    }

private:
    std::string_view text_;
    std::string_view rest_;
    std::string_view statement_;
    std::string_view keyword_;
    std::string_view arguments_;
};

struct ObjCensus {
    std::size_t positions = 0;
    std::size_t uvs = 0;
    std::size_t normals = 0;
    bool has_objects = false;

    void count(std::string_view keyword) {
        if (keyword == "v") ++positions;
        if (keyword == "vt") ++uvs;
        if (keyword == "vn") ++normals;
        if (keyword == "o") has_objects = true;
    }
};

/// Most faces, and nothing else. No number has an f, so the search leaps over all the rest.
std::uint64_t count_face_lines(std::string_view text) {
    std::uint64_t lines = 0;
    for (auto at = text.find("f ", 1); at != std::string_view::npos; at = text.find("f ", at + 1)) {
        if (text[at - 1] == '\n') ++lines;
    }
    return lines;
}

/// Parses no numbers, so that a file beyond the limit is refused quickly.
ObjCensus take_census(std::string_view text) {
    check_size({count_face_lines(text)});
    ObjCensus census;
    SceneSize size;
    for (ObjStatements statements(text); statements.advance();) {
        census.count(statements.keyword());
        if (statements.keyword() != "f") continue;
        for (int corners = 1; !statements.take_argument().empty(); ++corners) {
            if (corners >= 3) ++size.triangles;
        }
        check_size(size);
    }
    return census;
}

class ObjReader {
public:
    explicit ObjReader(std::string_view text) : text_(text), census_(take_census(text)), uses_(census_.positions) {}

    Scene read(std::string_view own_library, SideFiles& side_files, std::vector<std::string>& warnings) {
        read_vertex_data();  // first, since a face may come before its vertices
        statements_ = ObjStatements(text_);
        while (statements_.advance())
            read_statement();
        check_ending(warnings);
        const MaterialsByName library = read_material_libraries(libraries_, own_library, side_files, warnings);
        for (Scene::MaterialEntry& entry : scene_.materials) {
            if (const auto found = library.find(entry.material.name); found != library.end()) entry = found->second;
        }
        std::ranges::for_each(scene_.shapes, [&](MeshPart& shape) { place_texture(shape); });
        return std::move(scene_);
    }

private:
    static constexpr std::uint32_t none = ~0U;

    void place_texture(MeshPart& shape) const {
        const Scene::MaterialEntry& entry = scene_.materials[shape.material];
        for (auto& vertex : shape.vertices) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                vertex.uv.at(axis) = vertex.uv.at(axis) * entry.texture_scale.at(axis) + entry.texture_offset.at(axis);
            }
        }
    }

    /// The vertex that a position last became, which the next corner shares if it agrees in all else.
    struct Use {
        bool is_named = false;  ///< by any face, line or point
        std::array<std::uint32_t, 3> shape_uv_and_normal{none, none, none};
        std::uint32_t vertex = 0;
    };

    void read_vertex_data() {
        positions_.reserve(census_.positions);
        uvs_.reserve(census_.uvs);
        normals_.reserve(census_.normals);
        while (statements_.advance()) {
            const std::string_view keyword = statements_.keyword();
            if (keyword == "vn") normals_.push_back({read_number(), read_number(), read_number()});
            if (keyword == "vt") uvs_.push_back({read_number(), to_real(statements_.take_argument()).value_or(0)});
            if (keyword != "v") continue;
            positions_.push_back({read_number(), read_number(), read_number()});
            if (!Eigen::Vector3f(positions_.back().data()).allFinite()) {
                throw not_finite(fmt::format("line {}", statements_.line_number()));
            }
        }
    }

    float read_number() {
        const std::optional<float> number = to_real(statements_.take_argument());
        if (!number) throw statements_.fault("has a missing or malformed number");
        return *number;
    }

    void read_statement() {
        const std::string_view keyword = statements_.keyword();
        so_far_.count(keyword);
        if (keyword == "f") {
            read_face();
        } else if (keyword == "l" || keyword == "p") {
            for (auto word = statements_.take_argument(); !word.empty(); word = statements_.take_argument()) {
                use_position(take_until(word, '/'));
            }
        } else if (keyword == (census_.has_objects ? "o" : "g")) {
            object_ = statements_.name();
            shape_ = none;
        } else if (keyword == "usemtl") {
            material_ = statements_.name();
            shape_ = none;
        } else if (keyword == "mtllib") {
            libraries_.insert(statements_.name());
        }
    }

    void choose_shape() {
        const auto [shape, is_new] = shapes_.try_emplace({object_, material_}, scene_.shapes.size());
        shape_ = static_cast<std::uint32_t>(shape->second);
        if (!is_new) return;
        check_size({.objects = shapes_.size()});
        const auto [entry, is_new_entry] = materials_.try_emplace(material_, scene_.materials.size());
        if (is_new_entry) scene_.materials.push_back({{std::string(material_)}});
        scene_.shapes.push_back({.material = entry->second});
        scene_.instances.push_back({std::string(object_), shape_});
    }

    void read_face() {
        words_.clear();
        for (auto word = statements_.take_argument(); !word.empty(); word = statements_.take_argument()) {
            words_.push_back(word);
        }
        if (statements_.is_at_open_end() && (words_.size() < 3 || !have_one_form(words_.front(), words_.back()))) {
            throw statements_.fault("is an unfinished face");
        }
        if (words_.size() < 3) return;  // some tools write edges so

        if (shape_ == none) choose_shape();
        corners_.clear();
        for (const std::string_view word : words_) {
            corners_.push_back(read_corner(word));
        }
        add_polygon(scene_.shapes[shape_], corners_);
    }

    static bool have_one_form(std::string_view corner, std::string_view other) {
        return std::ranges::count(corner, '/') == std::ranges::count(other, '/') &&
               corner.ends_with('/') == other.ends_with('/');
    }

    /// A corner is "position", "position/uv", "position//normal" or "position/uv/normal". Gives its vertex.
    std::uint32_t read_corner(std::string_view word) {
        const std::uint32_t position = use_position(take_until(word, '/'));
        const std::uint32_t uv = resolve(take_until(word, '/'), so_far_.uvs, census_.uvs);
        const std::uint32_t normal = resolve(word, so_far_.normals, census_.normals);
        Use& use = uses_[position];
        if (use.shape_uv_and_normal == std::array{shape_, uv, normal}) return use.vertex;

        std::vector<Vertex>& vertices = scene_.shapes[shape_].vertices;
        use = {true, {shape_, uv, normal}, static_cast<std::uint32_t>(vertices.size())};
        Vertex& vertex = vertices.emplace_back(Vertex{positions_[position]});
        if (uv != none) vertex.uv = uvs_[uv];
        if (normal != none) vertex.normal = normals_[normal];
        return use.vertex;
    }

    std::uint32_t use_position(std::string_view word) {
        const std::uint32_t position = resolve(word, so_far_.positions, census_.positions);
        if (position == none) throw statements_.fault("names a vertex that does not exist");
        uses_[position].is_named = true;
        return position;
    }

    /// The file counts from 1, or back from the latest with negative numbers. Gives an index from 0, or `none`.
    static std::uint32_t resolve(std::string_view word, std::size_t so_far, std::size_t total) {
        const std::int64_t number = to_integer<std::int32_t>(word).value_or(0);
        const std::int64_t index = number < 0 ? static_cast<std::int64_t>(so_far) + number : number - 1;
        return index >= 0 && static_cast<std::size_t>(index) < total ? static_cast<std::uint32_t>(index) : none;
    }

    /// OBJ has no end mark. But faces follow their vertices, so a cut leaves the last vertices without faces.
    void check_ending(std::vector<std::string>& warnings) const {
        if (uses_.empty() || uses_.back().is_named) return;
        constexpr int many = 16;  // a file written by hand may have a few to spare
        const auto unused = std::ranges::count(uses_, false, &Use::is_named);
        const std::string symptom = fmt::format("{} of its {} vertices belong to no face", unused, uses_.size());
        if (statements_.is_at_open_end() && (unused >= many || statements_.keyword().starts_with('v'))) {
            throw Refusal(
                fmt::format("it is truncated: its last line has no end, and {}. Export it again or, if it is complete, "
                            "end it with a line break",
                            symptom));
        }
        if (statements_.is_at_open_end() || unused >= many) {
            warnings.push_back(symptom + ", so it may be truncated; if parts are missing, export it again");
        }
    }

    std::string_view text_;
    ObjStatements statements_{text_};
    ObjCensus census_;
    ObjCensus so_far_;
    std::vector<std::array<float, 3>> positions_;
    std::vector<std::array<float, 2>> uvs_;
    std::vector<std::array<float, 3>> normals_;
    std::vector<Use> uses_;  ///< for each position

    std::string_view object_;
    std::string_view material_;
    std::uint32_t shape_ = none;           ///< of that object and material, once a face needs it
    std::vector<std::string_view> words_;  ///< of the latest face
    std::vector<std::uint32_t> corners_;   ///< of the latest face
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> shapes_;  ///< by object and material
    std::map<std::string_view, std::size_t> materials_;
    std::set<std::string_view> libraries_;
    Scene scene_;
};

}  // namespace

Scene read_obj(std::string bytes, std::string_view own_library, SideFiles& side_files,
               std::vector<std::string>& warnings) {
    std::string text = with_line_feeds(decode_text(std::move(bytes)));
    if (text.ends_with('\0')) text.pop_back();  // from tools that write out a C string
    ObjReader reader(text);
    if (text.find('\0') != std::string::npos) throw damaged("it holds bytes that are not text");
    return reader.read(own_library, side_files, warnings);
}

}  // namespace simrob::host::meshes
