#include "core/model/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include <boost/algorithm/string/predicate.hpp>
#include <map>
#include "core/model/letter_case.hpp"
#include "core/model/reading_observer.hpp"
#include "core/model/value.hpp"

namespace simrob::host {
namespace {

/// One unit is `times / over` SI units. Dividing keeps 15cm exactly equal to 0.15.
struct Unit {
    std::string_view symbol;
    Dimension dimension;
    double times = 1;
    double over = 1;
};

// Each dimension's SI unit comes first.
constexpr auto units = std::to_array<Unit>({
    {"", Dimension::none},
    {"%", Dimension::none, 1, 100},
    {"m", Dimension::length},
    {"cm", Dimension::length, 1, 100},
    {"mm", Dimension::length, 1, 1000},
    {"km", Dimension::length, 1000},
    {"in", Dimension::length, 254, 10000},
    {"ft", Dimension::length, 3048, 10000},
    {"rad", Dimension::angle},
    {"deg", Dimension::angle, std::numbers::pi, 180},
    {"°", Dimension::angle, std::numbers::pi, 180},
    {"s", Dimension::time},
    {"ms", Dimension::time, 1, 1000},
    {"min", Dimension::time, 60},
    {"h", Dimension::time, 3600},
    {"kg", Dimension::mass},
    {"g", Dimension::mass, 1, 1000},
    {"m/s", Dimension::speed},
    {"cm/s", Dimension::speed, 1, 100},
    {"mm/s", Dimension::speed, 1, 1000},
    {"km/h", Dimension::speed, 10, 36},
    {"rad/s", Dimension::turn_rate},
    {"deg/s", Dimension::turn_rate, std::numbers::pi, 180},
    {"rpm", Dimension::turn_rate, std::numbers::pi, 30},
    {"m/s2", Dimension::acceleration},
    {"Hz", Dimension::frequency},
    {"Nm", Dimension::torque},
});

std::string_view si_symbol(Dimension dimension) {
    return std::ranges::find(units, dimension, &Unit::dimension)->symbol;
}

/// The length of the unit symbol that `text` starts with. A slash belongs to it only before a letter.
std::size_t symbol_length(std::string_view text) {
    if (text.starts_with('%')) {  // before another operand, it is the remainder
        const std::size_t next = text.find_first_not_of("% ");
        return next == std::string_view::npos || text.find_first_of("+-*/),") == next ? 1 : 0;
    }
    const auto is_letter = [&](std::size_t i) {
        const char c = i < text.size() ? text[i] : ' ';
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 127;
    };
    std::size_t end = 0;
    while (is_letter(end) || (end > 0 && end < text.size() && (text[end] == '2' || text[end] == '/') &&
                              (text[end] == '2' || is_letter(end + 1)))) {
        ++end;
    }
    return end;
}

const Unit& find_unit(std::string_view symbol, const Value& blame) {
    const auto* const unit = std::ranges::find_if(
        units, [&](const Unit& known) { return boost::iequals(known.symbol, symbol, std::locale::classic()); });
    if (unit != units.end()) return *unit;
    std::vector<std::string> known;
    for (const Unit& candidate : units) {
        if (!candidate.symbol.empty()) known.emplace_back(candidate.symbol);
    }
    blame.fail(unknown_name("unit", symbol, known));
}

}  // namespace

std::string Quantity::to_text() const {
    return fmt::format("{}{}", value, si_symbol(dimension));
}

std::optional<Quantity> consume_quantity(std::string_view& text, const Value& blame) {
    std::string_view rest = text.substr(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
    rest.remove_prefix(end - rest.data());
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    const std::size_t length = symbol_length(rest);
    const Unit& unit = find_unit(rest.substr(0, length), blame);
    text = rest.substr(length);
    return Quantity{number * unit.times / unit.over, unit.dimension};
}

Quantity read_quantity(const Value& value) {
    if (value.is_map() && value.children.size() == 1) {
        value.fail(unknown_name("kind of random value", value.children.front().key, {"uniform", "normal", "choice"}));
    }
    std::string_view rest = value.text;
    const std::optional<Quantity> quantity = consume_quantity(rest, value);
    if (quantity && rest.starts_with(',')) {
        value.fail(fmt::format("'{}' has a comma; write decimals with a point, and lists in [brackets]", value.text));
    }
    if (!quantity || !rest.empty() || !std::isfinite(quantity->value)) {
        value.fail_expecting("a finite number, with an optional unit, as in 15cm or 90deg");
    }
    return *quantity;
}

std::uint64_t read_byte_size(const Value& value) {
    const std::string& text = value.as_text();
    const char* const end = text.data() + text.size();
    double amount = 0;
    std::string unit = lower_case({std::from_chars(text.data(), end, amount).ptr, end});
    std::erase(unit, ' ');
    const std::map<std::string, double> sizes{{"m", 1e6}, {"mb", 1e6}, {"mib", 0x1p20},
                                              {"g", 1e9}, {"gb", 1e9}, {"gib", 0x1p30}};
    const double bytes = sizes.contains(unit) ? amount * sizes.at(unit) : 0;
    if (!(bytes >= 1e7 && bytes <= 1e12)) value.fail_expecting("a size from 10MB to 1000GB, such as 500MB or 2GB");
    return static_cast<std::uint64_t>(bytes);
}

std::vector<std::string_view> unit_symbols(Dimension dimension) {
    std::vector<std::string_view> symbols;
    for (const Unit& unit : units) {
        if (unit.dimension == dimension) symbols.push_back(unit.symbol);
    }
    return symbols;
}

std::string describe(Dimension dimension) {
    constexpr std::array nouns{"a plain number", "a length",    "an angle",        "a time",      "a mass",
                               "a speed",        "a turn rate", "an acceleration", "a frequency", "a torque"};
    const char* const noun = nouns.at(static_cast<std::size_t>(dimension));
    if (dimension == Dimension::none) return noun;
    return fmt::format("{} ({})", noun, fmt::join(unit_symbols(dimension), ", "));
}

double NumberRule::read(const Value& value) const {
    reading_observer().expects_number(value, *this);
    const Quantity quantity = read_quantity(value);
    const bool has_unit = quantity.dimension != Dimension::none;
    if (has_unit && quantity.dimension != dimension)
        value.fail_expecting(dimension == Dimension::none && most <= 1 ? "a fraction, such as 2%"
                                                                       : describe(dimension));
    if (quantity.value >= least && quantity.value <= most) return quantity.value;

    const bool too_small = quantity.value < least;
    const double bound = too_small ? least : most;
    std::string limit = dimension == Dimension::angle ? fmt::format("{:.3g}deg", bound * 180 / std::numbers::pi)
                                                      : fmt::format("{:g}{}", bound, si_symbol(dimension));
    if (dimension == Dimension::length && least == -rule::length.most && most == rule::length.most) {
        value.fail(
            fmt::format("{} is out of range: the limit is 1000 km from the origin. Subtract the same offset from all "
                        "coordinates, so that they lie near 0",
                        value.text));
    }
    limit = least > 0 && quantity.value <= 0 ? "more than 0" : (too_small ? "at least " : "at most ") + limit;
    const bool is_share =
        dimension == Dimension::none && most == 1 && quantity.value <= 100 && !value.text.ends_with('%');
    const char* const likely_unit = dimension == Dimension::angle  ? "deg"
                                    : dimension == Dimension::time ? "ms"
                                    : is_share                     ? "%"
                                                                   : nullptr;
    const bool unit_forgotten = likely_unit != nullptr && !has_unit && !too_small;
    value.fail(fmt::format("{} is out of range: it must be {}{}", value.text, limit,
                           unit_forgotten ? fmt::format("; did you mean {}{}?", value.text, likely_unit) : ""));
}

int NumberRule::read_whole(const Value& value) const {
    const double number = read(value);
    if (number != std::floor(number)) value.fail_expecting("a whole number");
    return static_cast<int>(number);
}

}  // namespace simrob::host
