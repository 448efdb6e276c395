#include "apps/viewer/editing/typed_number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "core/model/units.hpp"
#include "core/model/value.hpp"

namespace simrob::host::viewer {
namespace {

/// As in 1,500, which is 1.5 in some countries and 1500 in others.
bool may_group_thousands(std::string_view text, std::size_t comma) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t first = text.find_first_not_of("+-0");
    return first < comma && std::min(text.find_first_not_of(digits, comma + 1), text.size()) == comma + 4;
}

std::optional<Quantity> as_quantity(const std::string& text) {
    try {
        return read_quantity(Value::scalar(text, {}));
    } catch (const InputError&) {  // it would list the units of every dimension
        return std::nullopt;
    }
}

}  // namespace

std::string with_decimal_point(std::string typed) {
    boost::trim(typed, std::locale::classic());
    if (const std::size_t comma = typed.find(','); comma != std::string::npos && !may_group_thousands(typed, comma))
        typed[comma] = '.';
    return typed;
}

double read_typed_number(const std::string& typed, const std::string& unit) {
    const std::string text = with_decimal_point(typed);
    if (text.find(',') != std::string::npos)
        throw InputError({},
                         fmt::format("'{}' could mean two numbers. Type it with a point, or without the comma", typed));
    const Quantity one = unit == "×" ? Quantity{1} : read_quantity(Value::scalar("1" + unit, {}));
    const std::optional<Quantity> given = as_quantity(text);
    if (!given || (given->dimension != Dimension::none && given->dimension != one.dimension))
        throw InputError({}, fmt::format("'{}' is not {}", typed, describe(one.dimension)));
    return given->dimension == Dimension::none ? given->value : given->value / one.value;
}

}  // namespace simrob::host::viewer
