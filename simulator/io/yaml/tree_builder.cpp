#include "io/yaml/tree_builder.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/files/file_source.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_keys = 1000;  // in one mapping, since they are searched one by one

void label_items(Value& value, const std::string& key) {
    value.key = key;
    if (!value.is_list()) return;
    for (Value& item : value.children) {
        label_items(item, key);
    }
}

}  // namespace

void TreeBuilder::spend(std::size_t values, const Location& location) {
    count_ += values;
    if (count_ > most_values) {
        throw InputError(location, fmt::format("more than {} values, counting what aliases expand to; "
                                               "use fewer, or put the geometry in a mesh",
                                               most_values));
    }
}

void TreeBuilder::open(Value::Kind kind, const Location& location) {
    if (open_.size() == deepest_nesting) {
        throw InputError(location, fmt::format("nested more than {} deep; check the brackets", deepest_nesting));
    }
    open_.push_back({Value::empty(kind, location)});
}

Value TreeBuilder::close() {
    Value closed = std::move(open_.back().value);
    open_.pop_back();
    return closed;
}

/// The format's own keys may be in any letter case. Those that users make up keep theirs.
bool TreeBuilder::expects_users_names() const {
    for (std::size_t depth = 0; depth + 1 < open_.size(); ++depth) {
        const std::optional<Value>& key = open_[depth].key;
        if (!key) continue;
        const bool is_parent = depth + 2 == open_.size();
        if (key->text == "let" || key->text == "params") return true;
        if (is_parent && (key->text == "surfaces" || key->text == "packages" || key->text == "args")) return true;
    }
    return false;
}

void TreeBuilder::add(Value value) {
    spend(1, value.location);
    if (open_.empty()) {
        root = std::move(value);
    } else if (Open& parent = open_.back(); parent.value.is_list()) {
        parent.value.children.push_back(std::move(value));
    } else if (!parent.key) {
        if (!value.is_scalar()) value.fail_expecting("a key");
        if (is_file_ && !expects_users_names()) value.text = lower_case(value.text);
        parent.key = std::move(value);
    } else {
        add_entry(parent, *std::exchange(parent.key, std::nullopt), std::move(value));
    }
}

void TreeBuilder::add_entry(Open& parent, const Value& key, Value value) {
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

}  // namespace simrob::host
