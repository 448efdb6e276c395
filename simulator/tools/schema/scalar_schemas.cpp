#include "tools/schema/scalar_schemas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/model/letter_case.hpp"
#include "core/model/reading_observer.hpp"

namespace simrob::host {
namespace {

std::string in_any_case(std::string_view word) {
    std::string pattern;
    for (const char letter : lower_case(std::string(word))) {
        if (letter >= 'a' && letter <= 'z') {
            pattern += {'[', letter, static_cast<char>(letter - 'a' + 'A'), ']'};
            continue;
        }
        if (std::string_view("\\^$.|?*+()[]{}").find(letter) != std::string_view::npos) pattern += '\\';
        pattern += letter;
    }
    return pattern;
}

template <typename Words>
std::string alternatives(const Words& words) {
    std::vector<std::string> patterns(words.size());
    std::ranges::transform(words, patterns.begin(), in_any_case);
    return fmt::format("({})", fmt::join(patterns, "|"));
}

}  // namespace

std::string any_of_words(const std::vector<std::string>& words) {
    return "^" + alternatives(words) + "$";
}

Json pattern_schema(const std::string& pattern, const std::string& expected) {
    return {{"type", "string"}, {"pattern", pattern}, {"patternErrorMessage", "Expected " + expected + "."}};
}

Json number_schema(Dimension dimension) {
    std::vector<std::string_view> units = unit_symbols(Dimension::none);
    if (dimension != Dimension::none) std::ranges::copy(unit_symbols(dimension), std::back_inserter(units));
    Json schema = pattern_schema(R"(^\+?-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)? *)" + alternatives(units) + "$",
                                 describe(dimension));
    schema["type"] = {"number", "string"};
    return schema;
}

Json flag_schema() {
    Json schema = pattern_schema(any_of_words({"true", "false", "yes", "no", "on", "off"}), "true or false");
    schema["type"] = {"boolean", "string"};
    return schema;
}

Json computed_schema() {
    const Json null{{"type", "null"}};
    const Json expression{{"type", "string"}, {"pattern", R"(\$)"}};
    const Json pair{{"type", {"array", "string"}}, {"minItems", 2}, {"maxItems", 2}};
    const Json mapping{
        {"type", "object"},
        {"minProperties", 1},
        {"patternProperties",
         {{any_of_words({"uniform", "normal"}), pair}, {any_of_words({"choice", "remove", "repeat", "let"}), true}}},
        {"additionalProperties", false}};
    return {{"anyOf", {null, expression, mapping}}};
}

}  // namespace simrob::host
