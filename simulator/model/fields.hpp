// Reads a mapping key by key, and then rejects the keys that nobody asked for.
#pragma once

#include <string>
#include <vector>

#include "model/math.hpp"
#include "model/units.hpp"
#include "model/value.hpp"

namespace simrob {

class Fields {
public:
    /// `mapping` must outlive the reader. A null value reads as an empty mapping.
    explicit Fields(const Value& mapping);

    const Value& mapping() const { return mapping_; }

    /// The entry, or null if it is absent. A key written without a value is an error.
    const Value* optional(const std::string& key);
    const Value& required(const std::string& key);
    /// An entry that may be absent or left empty, such as a list whose items are all commented out: then a null value.
    const Value& section(const std::string& key);

    double number(const std::string& key, const NumberRule& rule);
    double number(const std::string& key, const NumberRule& rule, double fallback);
    bool flag(const std::string& key, bool fallback);
    std::string text(const std::string& key, const std::string& fallback);

    /// From `at`, `yaw`, `pitch` and `roll`.
    Pose pose();

    /// Call last: fails on the first key that was never asked for.
    void finish() const;

private:
    const Value* ask(const std::string& key);
    bool was_asked(const std::string& key) const;

    const Value& mapping_;
    std::vector<std::string> asked_;
};

/// [x, y, z], or [x, y] with z = 0.
Vec3 read_point(const Value& value);

/// A list of exactly `count` numbers. `form` shows the user what is meant, as in "[least, most]".
std::vector<double> read_numbers(const Value& value, std::size_t count, const NumberRule& rule, std::string_view form);

/// The entry of a table of kinds that `name` names. Each entry has a member `name`.
template <typename Table>
const auto& find_kind(const Table& table, const Value& name, std::string_view noun) {
    std::vector<std::string> known;
    for (const auto& kind : table) {
        if (kind.name == name.as_text()) return kind;
        known.emplace_back(kind.name);
    }
    name.fail(unknown_name(noun, name.text, known));
}

}  // namespace simrob
