// The tree that files load into. Every node remembers where it was written.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/errors.hpp"

namespace simrob::host {

struct Value {
    enum class Kind { null, scalar, list, map };

    Kind kind = Kind::null;
    Location location;
    std::string key;              ///< its key in a mapping; a list's items carry the list's key, for messages
    std::string text;             ///< of a scalar
    std::vector<Value> children;  ///< of a list or mapping, in the order written

    static Value scalar(std::string text, const Location& location, std::string key = {});
    static Value empty(Kind kind, const Location& location, std::string key = {});

    bool operator==(const Value&) const = default;

    bool is_null() const { return kind == Kind::null; }
    bool is_scalar() const { return kind == Kind::scalar; }
    bool is_list() const { return kind == Kind::list; }
    bool is_map() const { return kind == Kind::map; }

    /// A mapping's entry, or null.
    const Value* find(std::string_view name) const;
    Value* find(std::string_view name);
    /// Adds an entry to a mapping, or replaces the one with the same key.
    Value& put(Value entry);
    /// Removes a mapping's entry and returns it; a null value if there is none.
    Value take(std::string_view name);
    /// The `name` of a list item, or "".
    std::string item_name() const;

    /// Throws an InputError that names the file, line and key.
    [[noreturn]] void fail(std::string_view message) const;
    /// Fails with "expected <what>, found <what is there>".
    [[noreturn]] void fail_expecting(std::string_view what) const;

    const std::string& as_text() const;
    bool as_flag() const;
    const std::vector<Value>& as_list() const;  ///< a null value reads as an empty list
    /// Starts from the folder of the file that wrote it.
    std::filesystem::path as_path() const;
};

}  // namespace simrob::host
