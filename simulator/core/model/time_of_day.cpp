#include "core/model/time_of_day.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/model/reading_observer.hpp"
#include "core/model/value.hpp"

namespace simrob::host {
namespace {

std::optional<double> parse_time_of_day(std::string_view text) {
    double seconds = 0;
    for (const unsigned unit : {3600U, 60U, 1U}) {
        unsigned count = 0;
        const auto digits = std::from_chars(text.begin(), text.end(), count).ptr - text.begin();
        const bool is_hour = unit == 3600;
        if (digits > 2 || digits < (is_hour ? 1 : 2) || count > 59) return std::nullopt;
        seconds += count * unit;
        text.remove_prefix(digits);
        if (text.empty()) return !is_hour && seconds <= day_length ? std::optional(seconds) : std::nullopt;
        if (!text.starts_with(':')) break;
        text.remove_prefix(1);
    }
    return std::nullopt;
}

void expect_time_of_day(const Value& value) {
    reading_observer().expects_pattern(value, "[0-9]{1,2}(:[0-9]{2}){1,2}", "a time of day, as in 07:30");
}

}  // namespace

bool DailySpan::contains(double clock) const {
    const double time = std::fmod(clock, day_length);
    return from <= until ? from <= time && time < until : from <= time || time < until;
}

bool is_time_of_day(const Value& value) {
    return value.text.find(':') != std::string::npos;
}

double read_time_of_day(const Value& value) {
    expect_time_of_day(value);
    const std::optional<double> time = parse_time_of_day(value.text);
    if (!time) value.fail_expecting("a time of day from 00:00 to 24:00, as in 07:30");
    return *time;
}

DailySpan read_daily_span(const Value& value) {
    reading_observer().expects_list(value);
    std::ranges::for_each(value.children, expect_time_of_day);
    if (!value.is_list() || value.children.size() != 2) value.fail_expecting("[from, until], as in [08:00, 12:30]");
    const DailySpan span{read_time_of_day(value.children[0]), read_time_of_day(value.children[1])};
    if (span.from == span.until) value.fail("the start and the end are the same; give two different times");
    return span;
}

std::string clock_text(double clock) {
    const auto minutes = static_cast<int>(std::fmod(clock + 1e-6, day_length) / 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

}  // namespace simrob::host
