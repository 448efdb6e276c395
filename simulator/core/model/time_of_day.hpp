// Times of day, in seconds after midnight.
#pragma once

#include <string>

namespace simrob::host {

struct Value;

inline constexpr double day_length = 86400;  // s

/// The same part of every day. It runs past midnight if `until` is before `from`.
struct DailySpan {
    double from = 0;
    double until = day_length;

    /// `clock` may lie in any day.
    bool contains(double clock) const;
};

/// Whether a value is written as a time of day, and not as a duration.
bool is_time_of_day(const Value& value);
/// HH:MM or HH:MM:SS, from 00:00 to 24:00.
double read_time_of_day(const Value& value);
/// [from, until]
DailySpan read_daily_span(const Value& value);
/// "07:30", of a time in any day.
std::string clock_text(double clock);

}  // namespace simrob::host
