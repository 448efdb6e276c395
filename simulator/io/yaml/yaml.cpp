#include "io/yaml/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "io/yaml/json_reader.hpp"
#include "io/yaml/tree_builder.hpp"
#include "io/yaml/yaml_text.hpp"

namespace simrob::host {
namespace {

Location at_mark(Location origin, const YAML::Mark& mark) {
    if (origin.is_file && !mark.is_null()) origin.line = mark.line + 1;
    return origin;
}

/// YAML's merge key: `<<: *defaults` supplies the entries that the mapping lacks.
void apply_merge_key(Value& mapping) {
    const Value merged = mapping.take("<<");
    if (merged.is_null()) return;
    for (const Value& source : merged.is_list() ? merged.children : std::vector{merged}) {
        if (!source.is_map()) source.fail_expecting("an alias of a mapping");
        for (const Value& entry : source.children) {
            if (mapping.find(entry.key) == nullptr) mapping.put(entry);
        }
    }
}

/// Slips that YAML reads as a key without a value.
void check_lone_key(const Value& key) {
    if (key.text.find_first_of("0123456789") == 0) {
        key.fail(fmt::format("'{}' stands alone after a comma; write decimals with a point", key.text));
    }
    if (key.text.find(':') != std::string::npos) key.fail(fmt::format("'{}' needs a space after the colon", key.text));
}

/// Hands yaml-cpp's events to the builder, and resolves aliases.
class YamlEvents final : public YAML::EventHandler {
public:
    explicit YamlEvents(const Location& origin) : tree(origin), origin_(origin) {}

    TreeBuilder tree;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        complete(Value::empty(Value::Kind::null, at_mark(origin_, mark)), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        complete(Value::scalar(text, at_mark(origin_, mark)), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto anchored = anchors_.find(anchor);
        if (anchored == anchors_.end()) {
            throw InputError(at_mark(origin_, mark), "an alias cannot stand inside what it refers to; remove it");
        }
        tree.spend(count_values(anchored->second), at_mark(origin_, mark));
        complete(anchored->second, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Value::Kind::list, mark, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Value::Kind::map, mark, anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    void open(Value::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        tree.open(kind, at_mark(origin_, mark));
        open_anchors_.push_back(anchor);
    }

    void close() {
        Value closed = tree.close();
        apply_merge_key(closed);
        complete(std::move(closed), open_anchors_.back());
        open_anchors_.pop_back();
    }

    void complete(Value value, YAML::anchor_t anchor) {
        if (const Value* key = tree.pending_key(); key != nullptr && value.is_null()) check_lone_key(*key);
        if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
        tree.add(std::move(value));
    }

    Location origin_;
    std::vector<YAML::anchor_t> open_anchors_;
    std::map<YAML::anchor_t, Value> anchors_;
};

Value parse_document(const std::string& text, const Location& origin) {
    JsonReading json = parse_json(text, origin);
    if (json.tree) return std::move(*json.tree);
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        YamlEvents document(origin);
        parser.HandleNextDocument(document);
        // yaml-cpp reports a stray comma as empty documents without end.
        constexpr int most_empty_documents = 8;
        YamlEvents extra(origin);
        for (int count = 0; parser.HandleNextDocument(extra); ++count) {
            if (!extra.tree.root.is_null() || count == most_empty_documents) {
                extra.tree.root.fail(
                    "a second document starts here; remove it, or remove the '---' or the extra text before it");
            }
        }
        return std::move(document.tree.root);
    } catch (const YAML::Exception& error) {
        if (json.end.line > at_mark(origin, error.mark).line) {  // the parser that got further has found the mistake
            throw InputError(json.end, "not valid JSON; check commas, brackets and quotes here and on the line above");
        }
        throw InputError(at_mark(origin, error.mark),
                         fmt::format("not valid YAML ({}); check indentation, brackets and quotes here and "
                                     "on the lines above",
                                     error.msg));
    }
}

bool are_alike(const Value& a, const Value& b) {
    return a.kind == b.kind && a.key == b.key && a.text == b.text &&
           std::ranges::equal(a.children, b.children, are_alike);
}

/// YAML forbids indenting with tabs. They are accepted if every usual width that makes sense of them makes the same.
Value parse_with_tabs(const std::string& text, const Location& origin, int first_tab_line) {
    std::optional<Value> reading;
    bool is_ambiguous = false;
    std::string last_error;
    int repeats = 0;
    for (const std::size_t width : {2, 4, 8}) {
        try {
            Value tree = parse_document(expand_indentation(text, width), origin);
            is_ambiguous = is_ambiguous || (reading && !are_alike(*reading, tree));
            reading = std::move(tree);
        } catch (const InputError& error) {
            // A mistake that has nothing to do with the width shows at every one.
            if (std::exchange(last_error, error.what()) == error.what() && ++repeats == 2) throw;
        }
    }
    if (reading && !is_ambiguous) return std::move(*reading);
    throw InputError({origin.source, first_tab_line, true},
                     "this line is indented with a tab, and the nesting is not clear; indent with spaces");
}

}  // namespace

std::size_t count_values(const Value& tree) {
    std::size_t count = 1;
    for (const Value& child : tree.children) {
        count += count_values(child);
    }
    return count;
}

Value parse_yaml(const std::string& bytes, const Location& origin) {
    if (!origin.is_file) return parse_document(bytes, origin);
    const auto [text, first_tab_line] = prepare_yaml_text(bytes, origin);
    return first_tab_line > 0 ? parse_with_tabs(text, origin, first_tab_line) : parse_document(text, origin);
}

}  // namespace simrob::host
