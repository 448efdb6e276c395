// Reads only the tags of a COLLADA file, without building a tree, so that a huge file is measured quickly.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/meshes/scanning.hpp"
#include "io/meshes/survey.hpp"

namespace simrob::host::meshes {
namespace {

struct XmlTag {
    std::string_view markup;  ///< all of it but the '<'
    std::string_view name;
    std::string_view attributes;
    std::string_view text;  ///< up to the next tag
    bool opens = false;
    bool closes = false;

    /// Empty if there is none. A reference loses its '#'.
    std::string_view attribute(std::string_view wanted) const {
        for (std::string_view rest = attributes; !rest.empty();) {
            const std::string_view key = without_blanks(take_until(rest, '='));
            rest = without_blanks(rest);
            if (rest.empty()) break;
            const std::string_view value = take_until(rest, take<char>(rest));
            if (key == wanted) return value.substr(value.starts_with('#') ? 1 : 0);
        }
        return {};
    }
};

void skip_past(std::string_view& rest, std::string_view mark) {
    const std::size_t at = rest.find(mark);
    if (at == std::string_view::npos) throw cut_short("it ends within a tag");
    rest.remove_prefix(at + mark.size());
}

/// `rest` starts after a '<', and is left after the next. A comment or a declaration neither opens nor closes.
XmlTag take_tag(std::string_view& rest) {
    XmlTag tag;
    const char* start = rest.data();
    if (rest.starts_with('!') || rest.starts_with('?')) {
        skip_past(rest, rest.starts_with("!--") ? "-->" : rest.starts_with("![CDATA[") ? "]]>" : ">");
    } else {
        while (!rest.empty() && rest.front() != '>') {
            const char letter = take<char>(rest);
            if (letter == '"' || letter == '\'') take_until(rest, letter);
        }
        std::string_view inside(start, rest.data());
        skip_past(rest, ">");
        tag.opens = !inside.starts_with('/');
        tag.closes = !tag.opens || inside.ends_with('/');
        if (tag.closes) inside = inside.substr(tag.opens ? 0 : 1, inside.size() - 1);
        tag.name = take_word(inside);
        tag.attributes = inside;
    }
    tag.markup = {start, rest.data()};
    tag.text = take_until(rest, '<');
    return tag;
}

class ColladaSurveyor {
public:
    SceneSize measure(std::string_view text) {
        take_until(text, '<');
        bool has_begun = false;
        while (!text.empty() && !(has_begun && open_elements_ == 0)) {
            const XmlTag tag = take_tag(text);
            if (!has_begun && tag.opens && tag.name != "COLLADA") break;
            has_begun = has_begun || tag.opens;
            if (tag.opens) open(tag);
            if (tag.closes && has_begun) close(tag);
        }
        if (!has_begun) throw damaged("it does not begin with <COLLADA>");
        if (open_elements_ > 0) throw cut_short("it ends before </COLLADA>");
        resolve_references();
        const auto scene = node_ids_.find(scene_id_);
        return scene == node_ids_.end() ? SceneSize() : placed_size(graph_, scene->second);
    }

private:
    struct Reference {
        std::size_t node;
        std::string_view id;
    };

    static bool is_node(const XmlTag& tag) { return tag.name == "node" || tag.name == "visual_scene"; }

    void open(const XmlTag& tag) {
        constexpr std::size_t levels_besides_nodes = 20;
        if (++open_elements_ > levels_besides_nodes) check_nesting(open_elements_ - levels_besides_nodes);
        if (is_node(tag)) {
            if (!open_nodes_.empty()) graph_[open_nodes_.back()].children.push_back(graph_.size());
            if (const auto id = tag.attribute("id"); !id.empty()) node_ids_.emplace(id, graph_.size());
            open_nodes_.push_back(graph_.size());
            graph_.emplace_back();
        } else if (tag.name == "instance_node" && !open_nodes_.empty()) {
            node_references_.push_back({open_nodes_.back(), tag.attribute("url")});
        } else if (tag.name == "instance_geometry" && !open_nodes_.empty()) {
            geometry_references_.push_back({open_nodes_.back(), tag.attribute("url")});
        } else if (tag.name == "instance_visual_scene") {
            scene_id_ = tag.attribute("url");
        } else if (tag.name == "unit") {
            const float metres = to_real(without_blanks(tag.attribute("meter"))).value_or(1);
            if (!std::isfinite(metres) || metres <= 0) throw damaged("its unit is not a positive length");
        } else {
            count_triangles(tag);
        }
    }

    void close(const XmlTag& tag) {
        --open_elements_;
        if (is_node(tag) && !open_nodes_.empty()) open_nodes_.pop_back();
        if (tag.name == "geometry") geometry_id_ = {};
    }

    void count_triangles(const XmlTag& tag) {
        if (tag.name == "geometry") geometry_id_ = tag.attribute("id");
        if (geometry_id_.empty()) return;
        if (tag.name == "triangles" || tag.name == "polygons") {
            triangles_[geometry_id_] += to_integer<std::uint32_t>(tag.attribute("count")).value_or(0);
        } else if (tag.name == "vcount") {  // the number of corners of each polygon
            std::uint64_t& triangles = triangles_[geometry_id_];
            for (std::string_view rest = tag.text; !rest.empty();) {
                triangles += std::max(to_integer<std::uint32_t>(take_word(rest)).value_or(0), 2U) - 2;
            }
        }
    }

    void resolve_references() {
        for (const auto& [node, id] : geometry_references_) {
            graph_[node].triangles += triangles_[id];
        }
        for (const auto& [node, id] : node_references_) {
            const auto target = node_ids_.find(id);
            if (target != node_ids_.end()) graph_[node].children.push_back(target->second);
        }
    }

    std::size_t open_elements_ = 0;
    std::vector<std::size_t> open_nodes_;
    std::string_view geometry_id_;  ///< of the open <geometry>
    std::string_view scene_id_;
    std::vector<GraphNode> graph_;
    std::map<std::string_view, std::size_t> node_ids_;
    std::map<std::string_view, std::uint64_t> triangles_;  ///< by geometry id
    std::vector<Reference> node_references_;
    std::vector<Reference> geometry_references_;
};

/// assimp never gets past anything else in such a list.
void check_indices(std::string_view list) {
    const auto belongs = [](char letter) {
        return (letter >= '0' && letter <= '9') || letter == '-' || letter == '+' || is_blank(letter);
    };
    if (!std::ranges::all_of(list, belongs)) throw damaged("a list of indices holds something other than numbers");
}

/// assimp fails on a colour that has blanks before it, and takes " Z_UP " for y up.
std::string with_trimmed_values(std::string_view text) {
    std::string trimmed;
    trimmed.reserve(text.size());
    take_until(text, '<');
    for (bool is_in_geometry = false; !text.empty();) {
        const XmlTag tag = take_tag(text);
        if (tag.name == "geometry") is_in_geometry = !tag.closes;
        if (is_in_geometry && tag.name == "p" && !tag.closes) check_indices(tag.text);
        trimmed.append("<").append(tag.markup).append(without_blanks(tag.text));
        if (tag.name == "COLLADA" && tag.closes) break;
    }
    return trimmed;
}

}  // namespace

Survey survey_collada(std::string bytes) {
    const std::string text = as_plain_text(std::move(bytes));
    const SceneSize size = ColladaSurveyor().measure(text);
    return {.format = Format::collada, .content = with_trimmed_values(text), .size = size};
}

}  // namespace simrob::host::meshes
