#include "core/model/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "core/model/letter_case.hpp"
#include "core/model/reading_observer.hpp"

namespace simrob::host {

Fields::Fields(const Value& mapping) : mapping_(mapping) {
    reading_observer().expects_mapping(mapping);
    if (!mapping.is_map() && !mapping.is_null()) mapping.fail_expecting("a mapping, as in {key: value}");
}

bool Fields::was_asked(const std::string& key) const {
    return std::ranges::find(asked_, key) != asked_.end();
}

const Value* Fields::ask(const std::string& key) {
    reading_observer().asks_key(mapping_, key);
    if (!was_asked(key)) asked_.push_back(key);
    return mapping_.find(key);
}

const Value& Fields::section(const std::string& key) {
    static const Value absent;
    const Value* entry = ask(key);
    return entry != nullptr ? *entry : absent;
}

const Value* Fields::optional(const std::string& key) {
    const Value* entry = ask(key);
    if (entry != nullptr && entry->is_null()) {
        entry->fail("the value is missing; give one or remove the key. A value that starts with # needs quotes");
    }
    return entry;
}

const Value& Fields::required(const std::string& key) {
    if (const Value* entry = optional(key)) return *entry;
    for (const Value& entry : mapping_.children) {
        if (!was_asked(entry.key) && !closest_match(entry.key, {key}).empty()) {
            throw InputError(entry.location, fmt::format("unknown key '{}'; did you mean {}?", entry.key, key));
        }
    }
    mapping_.fail(fmt::format("the key '{}' is missing; add it", key));
}

double Fields::number(const std::string& key, const NumberRule& rule) {
    reading_observer().limits_key(mapping_, key, rule);
    return rule.read(required(key));
}

double Fields::number(const std::string& key, const NumberRule& rule, double fallback) {
    reading_observer().limits_key(mapping_, key, rule);
    reading_observer().defaults_key(mapping_, key, fallback);
    const Value* entry = optional(key);
    return entry != nullptr ? rule.read(*entry) : fallback;
}

int Fields::whole_number(const std::string& key, const NumberRule& rule, int fallback) {
    reading_observer().limits_key(mapping_, key, rule);
    reading_observer().defaults_key(mapping_, key, static_cast<double>(fallback));
    const Value* entry = optional(key);
    return entry != nullptr ? rule.read_whole(*entry) : fallback;
}

bool Fields::flag(const std::string& key, bool fallback) {
    reading_observer().defaults_key(mapping_, key, fallback);
    const Value* entry = optional(key);
    return entry != nullptr ? entry->as_flag() : fallback;
}

std::string Fields::text(const std::string& key, const std::string& fallback) {
    const Value* entry = optional(key);
    return entry != nullptr ? entry->as_text() : fallback;
}

std::string Fields::choice(const std::string& key, const std::vector<std::string>& options) {
    reading_observer().defaults_key(mapping_, key, options.front());
    const Value* entry = optional(key);
    return options[entry != nullptr ? find_name(options, *entry, "value") : 0];
}

Pose Fields::pose() {
    const Value* at = optional("at");
    const auto angle = [&](const char* key) {
        const Value* given = optional(key);
        reading_observer().defaults_key(mapping_, key, 0.0);
        if (given == nullptr) return 0.0;
        reading_observer().expects_number(*given, rule::angle);
        if (const Quantity written = read_quantity(*given);
            written.dimension == Dimension::none && std::abs(written.value) > 4 * pi) {
            given->fail(
                fmt::format("{0} radians is several turns; write {0}deg for degrees, or {0}rad if you do mean radians",
                            given->text));
        }
        return rule::angle.read(*given);
    };
    const double yaw = angle("yaw");
    const double pitch = angle("pitch");
    const double roll = angle("roll");
    return {at != nullptr ? read_point(*at) : Vec3::Zero(), rotation_from(yaw, pitch, roll)};
}

void Fields::finish() const {
    reading_observer().refuses_other_keys(mapping_);
    for (const Value& entry : mapping_.children) {
        if (!was_asked(entry.key)) throw InputError(entry.location, unknown_name("key", entry.key, asked_));
    }
}

std::size_t find_name(const std::vector<std::string>& known, const Value& name, std::string_view noun) {
    reading_observer().expects_name(name, known, noun);
    auto found = std::ranges::find(known, name.as_text());
    if (found == known.end()) found = std::ranges::find(known, lower_case(name.text), lower_case);
    if (found == known.end()) name.fail(unknown_name(noun, name.text, known));
    return found - known.begin();
}

std::pair<double, double> read_interval(const Value& value, const NumberRule& rule) {
    const std::vector<double> ends = read_numbers(value, 2, rule, "[minimum, maximum]");
    if (ends[0] >= ends[1]) value.fail("the minimum must come first, and must be less than the maximum");
    return {ends[0], ends[1]};
}

Vec3 read_point(const Value& value) {
    const std::size_t count = value.children.size() == 2 ? 2 : 3;
    const std::vector<double> numbers = read_numbers(value, count, rule::length, "[x, y] or [x, y, z]");
    return {numbers[0], numbers[1], count == 3 ? numbers[2] : 0};
}

Vec3 read_axis(const Value& name) {
    const std::size_t place = find_name({"x", "y", "z", "-x", "-y", "-z"}, name, "axis");
    return (place < 3 ? 1 : -1) * Vec3::Unit(static_cast<Eigen::Index>(place % 3));
}

std::vector<double> read_numbers(const Value& value, std::size_t count, const NumberRule& rule, std::string_view form) {
    reading_observer().expects_numbers(value, count, rule, form);
    if (!value.is_list() || value.children.size() != count) value.fail_expecting(form);
    std::vector<double> numbers;
    numbers.reserve(count);
    for (const Value& item : value.children) {
        numbers.push_back(rule.read(item));
    }
    return numbers;
}

}  // namespace simrob::host
