#include "core/model/colour.hpp"

#include <charconv>

#include "core/model/fields.hpp"
#include "core/model/reading_observer.hpp"

namespace simrob::host {
namespace {

struct NamedColour {
    std::string_view name;
    std::string_view code;
};

constexpr auto named_colours = std::to_array<NamedColour>({
    {"black", "#202124"},
    {"grey", "#8a8d91"},
    {"gray", "#8a8d91"},
    {"silver", "#c3c7cc"},
    {"white", "#f2f2ef"},
    {"red", "#c62828"},
    {"orange", "#ef7c1b"},
    {"yellow", "#f2c52b"},
    {"green", "#2e8b4f"},
    {"teal", "#1f8f94"},
    {"blue", "#2563b8"},
    {"purple", "#7444a8"},
    {"brown", "#80573a"},
});

}  // namespace

Colour parse_colour(const Value& value) {
    if (value.is_list()) {
        const std::vector<double> rgb = read_numbers(value, 3, rule::number.between(0, 1), "[red, green, blue]");
        return {static_cast<float>(rgb[0]), static_cast<float>(rgb[1]), static_cast<float>(rgb[2])};
    }
    reading_observer().expects_pattern(value, "#[0-9a-fA-F]{6}", R"(a colour code, as in "#ff8000")");
    const std::string_view code =
        value.as_text().starts_with('#') ? value.text : find_kind(named_colours, value, "colour").code;
    unsigned rgb = 0;
    const char* const end = code.data() + code.size();
    if (code.size() != 7 || std::from_chars(code.data() + 1, end, rgb, 16).ptr != end) {
        value.fail_expecting("six hexadecimal digits, as in \"#ff8000\"");
    }
    const auto channel = [&](unsigned shift) { return static_cast<float>((rgb >> shift) & 0xffU) / 255; };
    return {channel(16), channel(8), channel(0)};
}

std::optional<Colour> read_colour(Fields& fields) {
    reading_observer().asks_key(fields.mapping(), "color");  // not through `fields`, so that messages list one spelling
    const Value* colour = fields.optional(fields.mapping().find("color") != nullptr ? "color" : "colour");
    return colour != nullptr ? std::optional(parse_colour(*colour)) : std::nullopt;
}

}  // namespace simrob::host
