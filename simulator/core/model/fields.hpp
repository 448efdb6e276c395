// Reads a mapping key by key, and then rejects the keys that nobody asked for.
#pragma once

#include <string>
#include <vector>

#include "core/model/math.hpp"
#include "core/model/units.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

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
    int whole_number(const std::string& key, const NumberRule& rule, int fallback);
    bool flag(const std::string& key, bool fallback);
    std::string text(const std::string& key, const std::string& fallback);
    /// One of `options`, in any letter case. The first is the default.
    std::string choice(const std::string& key, const std::vector<std::string>& options);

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

/// [least, greatest], in that order.
std::pair<double, double> read_interval(const Value& value, const NumberRule& rule);

/// [x, y, z], or [x, y] with z = 0.
Vec3 read_point(const Value& value);

/// The direction that x, y, z, -x, -y or -z names.
Vec3 read_axis(const Value& name);

/// A list of exactly `count` numbers. `form` shows the user what is meant, as in "[least, most]".
std::vector<double> read_numbers(const Value& value, std::size_t count, const NumberRule& rule, std::string_view form);

/// Where `name` is among `known`: as written, or else in another letter case.
std::size_t find_name(const std::vector<std::string>& known, const Value& name, std::string_view noun);

/// The entry of a table of kinds that `name` names. Each entry has a member `name`.
template <typename Table>
const auto& find_kind(const Table& table, const Value& name, std::string_view noun) {
    std::vector<std::string> known;
    known.reserve(table.size());
    for (const auto& kind : table) {
        known.emplace_back(kind.name);
    }
    return table[find_name(known, name, noun)];
}

}  // namespace simrob::host
