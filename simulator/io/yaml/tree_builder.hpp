// Builds a value tree from a parser's events. Unlike the parsers' own trees, it sees duplicate keys and keeps limits.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace simrob::host {

class TreeBuilder {
public:
    explicit TreeBuilder(const Location& origin) : is_file_(origin.is_file) { root.location = origin; }

    Value root;

    /// Begins a list or a mapping.
    void open(Value::Kind kind, const Location& location);
    /// Ends the innermost, which the caller then gives to `add`.
    Value close();
    /// A key, its value, or a list's item.
    void add(Value value);
    /// The key that the next value belongs to, if any.
    const Value* pending_key() const { return !open_.empty() && open_.back().key ? &*open_.back().key : nullptr; }
    /// Counts values towards the limit on a tree's size.
    void spend(std::size_t values, const Location& location);

private:
    struct Open {
        Value value;
        std::optional<Value> key;  ///< awaiting its value
        std::map<std::string, int> key_lines;
    };

    bool expects_users_names() const;
    static void add_entry(Open& parent, const Value& key, Value value);

    bool is_file_;
    std::vector<Open> open_;
    std::size_t count_ = 0;
};

}  // namespace simrob::host
