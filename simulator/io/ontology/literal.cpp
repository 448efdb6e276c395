#include "io/ontology/literal.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "io/yaml/yaml.hpp"

namespace simrob::host::ontology {
namespace {

/// Takes a number from the front of `text`.
std::optional<double> take_number(std::string_view& text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.data());
    return number;
}

/// Of "P1DT2H30M5S". Years and months have no fixed length.
std::optional<double> duration_seconds(std::string_view text) {
    if (!text.starts_with('P') || text.ends_with('P') || text.ends_with('T')) return std::nullopt;
    text.remove_prefix(1);
    double seconds = 0;
    const auto add = [&](char unit, double length) {
        std::string_view rest = text;
        const std::optional<double> count = take_number(rest);
        if (!count || !rest.starts_with(unit)) return;
        seconds += *count * length;
        text = rest.substr(1);
    };
    add('D', 24 * 3600);
    if (text.starts_with('T')) {
        text.remove_prefix(1);
        add('H', 3600);
        add('M', 60);
        add('S', 1);
    }
    return text.empty() ? std::optional(seconds) : std::nullopt;
}

/// One spelling for each number, so that 1.3 and 1.30E0 do not conflict.
std::string canonical_number(const std::string& text) {
    std::string_view rest = std::string_view(text).substr(text.starts_with('+') ? 1 : 0);
    const std::optional<double> number = take_number(rest);
    return number && rest.empty() ? fmt::format("{}", *number) : text;
}

void give_key(Value& value, const std::string& key) {
    value.key = key;
    if (!value.is_list()) return;
    for (Value& item : value.children) {
        give_key(item, key);
    }
}

}  // namespace

Value literal_value(const Term& literal, const std::string& key) {
    constexpr const char* blanks = " \t\n";
    Value value = Value::scalar(literal.text, literal.location, key);
    std::string& text = value.text;
    text.erase(text.find_last_not_of(blanks) + 1).erase(0, text.find_first_not_of(blanks));
    if (text.starts_with('[') || text.starts_with('{')) {
        // As an option, so that lines within the literal are not taken for lines of the file.
        value =
            parse_yaml(text, Location::in_option(fmt::format("{}:{}", *value.location.source, value.location.line)));
        give_key(value, key);
        if (count_values(value) > literal.text.size()) value.fail("aliases make this too large; write it out");
    } else if (literal.datatype == "xsd:duration" || literal.datatype == "xsd:dayTimeDuration") {
        const std::optional<double> seconds = duration_seconds(text);
        if (!seconds) value.fail_expecting("a duration in days, hours, minutes and seconds, as in PT1H30M");
        text = fmt::format("{}s", *seconds);
    } else if (literal.datatype == "xsd:boolean" && (text == "1" || text == "0")) {
        text = text == "1" ? "true" : "false";
    } else if (literal.datatype.starts_with("xsd:") && literal.datatype != "xsd:string") {
        text = canonical_number(text);
    }
    return value;
}

}  // namespace simrob::host::ontology
