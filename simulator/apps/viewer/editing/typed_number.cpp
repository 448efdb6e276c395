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

}  // namespace

double read_typed_number(std::string typed, const std::string& unit) {
    boost::trim(typed, std::locale::classic());
    const std::string original = typed;
    if (const std::size_t comma = typed.find(','); comma != std::string::npos) {
        if (may_group_thousands(typed, comma))
            throw InputError(
                {}, fmt::format("'{}' could mean two numbers. Type it with a point, or without the comma", typed));
        typed[comma] = '.';
    }
    const Quantity one = unit == "×" ? Quantity{1} : read_quantity(Value::scalar("1" + unit, {}));
    std::string_view rest = typed;
    const std::optional<Quantity> given = consume_quantity(rest, Value::scalar(original, {}));
    if (!given || !rest.empty() || (given->dimension != Dimension::none && given->dimension != one.dimension))
        throw InputError({}, fmt::format("'{}' is not {}", original, describe(one.dimension)));
    return given->dimension == Dimension::none ? given->value : given->value / one.value;
}

}  // namespace simrob::host::viewer
