#include "formats/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>
#include "formats/yaml_text.hpp"
#include "model/file_source.hpp"

namespace simrob {
namespace {

constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_keys = 1000;  // in one mapping, since they are searched one by one

Location at_mark(Location origin, const YAML::Mark& mark) {
    if (origin.is_file && !mark.is_null()) origin.line = mark.line + 1;
    return origin;
}

void label_items(Value& value, const std::string& key) {
    value.key = key;
    if (!value.is_list()) return;
    for (Value& item : value.children) {
        label_items(item, key);
    }
}

/// Builds the tree from parser events. Unlike YAML::Node, this can see duplicate keys and limit what aliases expand to.
class TreeBuilder final : public YAML::EventHandler {
public:
    explicit TreeBuilder(Location origin) : origin_(std::move(origin)) { root.location = origin_; }

    Value root;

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
        spend(count_values(anchored->second), at_mark(origin_, mark));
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
    struct Open {
        Value value;
        YAML::anchor_t anchor;
        std::optional<Value> key;  ///< awaiting its value
        std::map<std::string, int> key_lines;
    };

    void spend(std::size_t values, const Location& location) {
        count_ += values;
        if (count_ > most_values) {
            throw InputError(location, fmt::format("more than {} values, counting what aliases expand to; "
                                                   "use fewer, or put the geometry in a mesh",
                                                   most_values));
        }
    }

    void open(Value::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        if (open_.size() == deepest_nesting) {
            throw InputError(at_mark(origin_, mark),
                             fmt::format("nested more than {} deep; check the brackets", deepest_nesting));
        }
        open_.push_back({Value::empty(kind, at_mark(origin_, mark)), anchor});
    }

    /// YAML's merge key: `<<: *defaults` supplies the entries that the mapping lacks.
    static void apply_merge_key(Value& mapping) {
        const Value merged = mapping.take("<<");
        if (merged.is_null()) return;
        for (const Value& source : merged.is_list() ? merged.children : std::vector{merged}) {
            if (!source.is_map()) source.fail_expecting("an alias of a mapping");
            for (const Value& entry : source.children) {
                if (mapping.find(entry.key) == nullptr) mapping.put(entry);
            }
        }
    }

    void close() {
        Open closed = std::move(open_.back());
        open_.pop_back();
        apply_merge_key(closed.value);
        complete(std::move(closed.value), closed.anchor);
    }

    /// The format's own keys may be in any letter case. Those that users make up keep theirs.
    bool expects_users_names() const {
        for (std::size_t depth = 0; depth + 1 < open_.size(); ++depth) {
            const std::optional<Value>& key = open_[depth].key;
            if (!key) continue;
            const bool is_parent = depth + 2 == open_.size();
            if (key->text == "let" || key->text == "params") return true;
            if (is_parent && (key->text == "surfaces" || key->text == "packages")) return true;
        }
        return false;
    }

    void complete(Value value, YAML::anchor_t anchor) {
        spend(1, value.location);
        if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
        if (open_.empty()) {
            root = std::move(value);
        } else if (Open& parent = open_.back(); parent.value.is_list()) {
            parent.value.children.push_back(std::move(value));
        } else if (!parent.key) {
            if (!value.is_scalar()) value.fail_expecting("a key");
            if (origin_.is_file && !expects_users_names()) value.text = lower_case(value.text);
            parent.key = std::move(value);
        } else {
            add_entry(parent, *std::exchange(parent.key, std::nullopt), std::move(value));
        }
    }

    static void add_entry(Open& parent, const Value& key, Value value) {
        if (value.is_null() && key.text.find_first_of("0123456789") == 0) {
            key.fail(fmt::format("'{}' stands alone after a comma; write decimals with a point", key.text));
        }
        if (value.is_null() && key.text.find(':') != std::string::npos) {
            key.fail(fmt::format("'{}' needs a space after the colon", key.text));
        }
        const auto [first, is_new] = parent.key_lines.emplace(key.text, key.location.line);
        if (!is_new) {
            key.fail(fmt::format("duplicate key '{}', first given on line {}; keep one", key.text, first->second));
        }
        if (parent.key_lines.size() > most_keys) {
            key.fail(fmt::format("a mapping has more than the limit of {} keys; use a list", most_keys));
        }
        value.location = key.location;
        label_items(value, key.text);
        parent.value.children.push_back(std::move(value));
    }

    Location origin_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Value> anchors_;
    std::size_t count_ = 0;
};

Value parse_document(const std::string& text, const Location& origin) {
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        TreeBuilder document(origin);
        parser.HandleNextDocument(document);
        // yaml-cpp reports a stray comma as empty documents without end.
        constexpr int most_empty_documents = 8;
        TreeBuilder extra(origin);
        for (int count = 0; parser.HandleNextDocument(extra); ++count) {
            if (!extra.root.is_null() || count == most_empty_documents) {
                extra.root.fail("a second document starts here; remove it, or the '---' or stray text before it");
            }
        }
        return std::move(document.root);
    } catch (const YAML::Exception& error) {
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

}  // namespace simrob
