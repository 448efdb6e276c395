// assimp skips OBJ lines that it does not expect, such as indented ones or "v .5 0 0", and the faces then join the
// wrong vertices. So the survey checks each statement, and writes it again in the plainest form.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/mesh_scanning.hpp"
#include "formats/mesh_survey.hpp"

namespace simrob::meshes {
namespace {

/// Removes a line from `rest`, with those that a backslash joins to it. A comment cannot be continued.
std::string_view take_statement(std::string_view& rest) {
    const char* start = rest.data();
    std::string_view line = without_blanks(take_until(rest, '\n'));
    if (line.starts_with('#')) return {};
    while (line.ends_with('\\') && !rest.empty())
        line = without_blanks(take_until(rest, '\n'));
    return {start, line.data() + line.size()};
}

/// The next word of a statement, or none at a comment.
std::string_view take_argument(std::string_view& statement) {
    std::string_view word = take_word(statement);
    if (word.ends_with('\\')) word.remove_suffix(1);
    if (word.empty() && !statement.empty()) return take_argument(statement);
    if (!word.starts_with('#')) return word;
    statement = {};
    return {};
}

struct ObjCensus {
    std::uint64_t triangles = 0;
    std::size_t vertices = 0;
    bool names_objects = false;  ///< with `o`. If not, its groups are its objects
};

/// Parses no numbers, so that a file beyond the limit is refused quickly.
ObjCensus take_census(std::string_view text) {
    ObjCensus census;
    while (!text.empty()) {
        std::string_view statement = take_statement(text);
        const std::string_view keyword = take_word(statement);
        if (keyword == "v") ++census.vertices;
        if (keyword == "o") census.names_objects = true;
        if (keyword != "f") continue;
        for (int corners = 1; !take_argument(statement).empty(); ++corners) {
            if (corners >= 3) ++census.triangles;
        }
        check_size({census.triangles});
    }
    return census;
}

class ObjSurveyor {
public:
    ObjSurveyor(std::string_view text, Companions& companions)
        : text_(text), rest_(text), census_(take_census(text)), companions_(companions), used_(census_.vertices) {}

    Survey survey(std::string_view own_library) {
        result_.size.triangles = census_.triangles;
        result_.content.reserve(text_.size() + text_.size() / 8);
        // Without the second line, assimp gives faces that have no material the library's last.
        result_.content = "mtllib all.mtl\nusemtl DefaultMaterial\ng unnamed\n";
        result_.object_names["unnamed"] = "";
        while (!rest_.empty()) {
            statement_ = take_statement(rest_);
            rewrite_statement();
        }
        check_ending();
        if (census_.triangles == 0) throw without_triangles();
        read_libraries(own_library);
        return std::move(result_);
    }

private:
    void rewrite_statement() {
        if (statement_.find('\0') != std::string_view::npos) throw fault("holds bytes that are not text");
        std::string_view arguments = statement_;
        const std::string_view keyword = take_word(arguments);
        if (keyword.empty()) return;
        ends_with_vertex_data_ = keyword == "v" || keyword == "vn" || keyword == "vt";
        if (ends_with_vertex_data_) {
            rewrite_vertex_data(keyword, arguments);
        } else if (keyword == "f") {
            rewrite_face(arguments);
        } else if (keyword == "l" || keyword == "p") {
            for (auto word = take_argument(arguments); !word.empty(); word = take_argument(arguments)) {
                use_vertex(take_until(word, '/'));
            }
        } else if (keyword == (census_.names_objects ? "o" : "g")) {
            const std::string label = std::to_string(result_.object_names.size());
            result_.object_names[label] = without_blanks(arguments);
            start_part("g", label);
        } else if (keyword == "usemtl") {
            start_part(keyword, without_blanks(arguments));
        } else if (keyword == "mtllib") {
            libraries_.insert(without_blanks(arguments));
        }
    }

    void start_part(std::string_view keyword, std::string_view name) {
        if (part_has_faces_ || keyword == "g") ++result_.size.objects;
        part_has_faces_ = false;
        check_size(result_.size);
        fmt::format_to(std::back_inserter(result_.content), "{} {}\n", keyword, name);
    }

    void rewrite_vertex_data(std::string_view keyword, std::string_view arguments) {
        result_.content += keyword;
        for (int i = 0; i < (keyword == "vt" ? 2 : 3); ++i) {
            const std::string_view word = take_argument(arguments);
            const std::optional<float> number = keyword == "vt" && i == 1 && word.empty() ? 0 : to_real(word);
            if (!number) throw fault("has a missing or malformed number");
            const bool is_finite = std::isfinite(*number);
            if (!is_finite && keyword == "v") throw not_finite(fmt::format("line {}", line_number()));
            result_.content += fmt::format(FMT_COMPILE(" {}"), is_finite ? *number : 0);
        }
        result_.content += '\n';
        if (keyword == "v") ++vertices_read_;
    }

    /// A corner is "vertex", "vertex/uv", "vertex//normal" or "vertex/uv/normal".
    void rewrite_face(std::string_view arguments) {
        result_.content += 'f';
        std::size_t corners = 0;
        std::string_view first;
        std::string_view last;
        for (auto corner = take_argument(arguments); !corner.empty(); corner = take_argument(arguments)) {
            if (corners++ == 0) first = corner;
            last = corner;
            rewrite_corner(corner);
        }
        result_.content += '\n';
        part_has_faces_ = true;
        const bool is_whole = corners >= 3 && std::ranges::count(first, '/') == std::ranges::count(last, '/') &&
                              first.ends_with('/') == last.ends_with('/');
        if (!is_whole && is_at_open_end()) throw fault("is an unfinished face");
    }

    void rewrite_corner(std::string_view corner) {
        result_.content += fmt::format(FMT_COMPILE(" {}"), use_vertex(take_until(corner, '/')));
        while (!corner.empty()) {
            const std::string_view word = take_until(corner, '/');
            const std::optional<int> index = word.empty() ? 0 : to_integer<int>(word);
            if (!index) throw fault("has an index that is not a whole number");
            result_.content += *index == 0 ? "/" : fmt::format(FMT_COMPILE("/{}"), *index);  // some write 0 for none
        }
    }

    /// Gives the index from 1. A negative one counts back from the latest vertex.
    std::int64_t use_vertex(std::string_view word) {
        std::int64_t index = to_integer<int>(word).value_or(0);
        if (index < 0) index += vertices_read_ + 1;
        if (index < 1 || index > std::ssize(used_)) throw fault("names a vertex that does not exist");
        used_[index - 1] = true;
        return index;
    }

    /// OBJ has no end mark. But faces follow their vertices, so a cut leaves the last vertices without faces.
    void check_ending() {
        if (used_.empty() || used_.back()) return;
        constexpr int many = 16;  // files written by hand may have a few to spare
        const auto unused = std::count(used_.begin(), used_.end(), false);
        const std::string symptom = fmt::format("{} of its {} vertices belong to no face", unused, used_.size());
        if (is_at_open_end() && (unused >= many || ends_with_vertex_data_)) {
            throw cut_short("its last line has no end, and " + symptom);
        }
        if (is_at_open_end() || unused >= many) {
            result_.warnings.push_back(symptom + ", so it may be truncated; if parts are missing, export it again");
        }
    }

    /// A `mtllib` line holds one name with spaces, or several names. A renamed model's library has the model's name.
    void read_libraries(std::string_view own_library) {
        std::string& all = result_.side_files["all.mtl"];
        std::set<std::string_view> names_read;
        const auto append = [&](std::string_view name) {
            if (names_read.contains(name)) return true;
            std::optional<std::string> library = companions_.read(name);
            if (!library) return false;
            all += as_plain_text(std::move(*library)) + '\n';
            return names_read.insert(name).second;
        };
        std::string_view missing;
        for (const std::string_view line : libraries_) {
            if (append(line)) continue;
            bool found = false;
            for (std::string_view words = line; !words.empty();)
                found |= append(take_word(words));
            if (!found && !append(own_library)) missing = line;
        }
        if (missing.empty()) return;
        result_.warnings.push_back(fmt::format(
            "the material file '{}' is missing, so plain colours are drawn; put it beside the mesh", excerpt(missing)));
    }

    bool is_at_open_end() const { return rest_.empty() && !text_.ends_with('\n') && !text_.ends_with('\r'); }
    std::ptrdiff_t line_number() const { return 1 + std::count(text_.data(), statement_.data(), '\n'); }

    Refusal fault(std::string_view problem) const {
        const std::string symptom = fmt::format("line {} ('{}') {}", line_number(), excerpt(statement_), problem);
        return is_at_open_end() ? cut_short(symptom) : damaged(symptom);
    }

    std::string_view text_;
    std::string_view rest_;
    std::string_view statement_;
    ObjCensus census_;
    Companions& companions_;
    std::vector<bool> used_;  ///< for each vertex
    std::int64_t vertices_read_ = 0;
    bool ends_with_vertex_data_ = false;
    bool part_has_faces_ = false;
    std::set<std::string_view> libraries_;
    Survey result_{Format::obj};
};

}  // namespace

Survey survey_obj(std::string bytes, std::string_view own_library, Companions& companions) {
    std::string text = as_plain_text(std::move(bytes));
    if (text.ends_with('\0')) text.pop_back();  // from tools that write out a C string
    return ObjSurveyor(text, companions).survey(own_library);
}

}  // namespace simrob::meshes
