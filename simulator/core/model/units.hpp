// Numbers that may carry a unit, such as 30deg or 15cm. Parsing does not depend on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace simrob::host {

struct Value;

enum class Dimension { none, length, angle, time, mass, speed, turn_rate, acceleration, frequency, torque };

struct Quantity {
    double value = 0;                       ///< in SI units
    Dimension dimension = Dimension::none;  ///< none if no unit was written

    /// Text that reads back as exactly this quantity.
    std::string to_text() const;
};

/// Reads a number and its unit from the start of `text` and removes them from it. `blame` fails on an unknown unit.
std::optional<Quantity> consume_quantity(std::string_view& text, const Value& blame);

/// A finite number with any unit. Fails on anything else.
Quantity read_quantity(const Value& value);

/// An amount of memory or disk, such as 512MB or 1.5GiB, from 10MB up.
std::uint64_t read_byte_size(const Value& value);

/// "a length (m, cm, mm, km, in, ft)"
std::string describe(Dimension dimension);

/// What a number measures and the values that it may take.
struct NumberRule {
    Dimension dimension = Dimension::none;
    double least = -1e6;  ///< these defaults keep every product of inputs finite
    double most = 1e6;

    constexpr NumberRule between(double low, double high) const { return {dimension, low, high}; }
    constexpr NumberRule at_least(double low) const { return {dimension, low, most}; }
    constexpr NumberRule positive() const { return at_least(1e-6); }

    /// The value in SI units. Fails on a unit of another dimension, or out of range.
    double read(const Value& value) const;
    /// The same, and fails on a fraction.
    int read_whole(const Value& value) const;
};

namespace rule {
inline constexpr NumberRule number{Dimension::none};
inline constexpr NumberRule share{Dimension::none, 0, 1};
inline constexpr NumberRule length{Dimension::length};
inline constexpr NumberRule angle{Dimension::angle};
inline constexpr NumberRule time{Dimension::time, 0, 1e9};
inline constexpr NumberRule mass{Dimension::mass, 1e-4};
inline constexpr NumberRule speed{Dimension::speed, 1e-6, 100};
inline constexpr NumberRule turn_rate{Dimension::turn_rate, 1e-6};
inline constexpr NumberRule acceleration{Dimension::acceleration, 1e-6};
inline constexpr NumberRule frequency{Dimension::frequency, 1e-3};
inline constexpr NumberRule torque{Dimension::torque, 1e-9};
}  // namespace rule

}  // namespace simrob::host
