// Statistics in words, alike on a terminal and on a page.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <span>

#include "tools/batch/seeds.hpp"
#include "tools/report/statistics.hpp"

namespace simrob::host {

inline std::string share_in_words(const Estimate& share) {
    return fmt::format("{:.1f}% ({:.1f} to {:.1f})", 100 * share.value, 100 * share.low, 100 * share.high);
}

inline std::string points_in_words(const Estimate& change) {
    return fmt::format("{:+.1f} points ({:+.1f} to {:+.1f})", 100 * change.value, 100 * change.low, 100 * change.high);
}

inline std::string change_in_words(const PairedShares& shares) {
    return fmt::format("{}; better on {} seeds, worse on {}, p = {:.2g}", points_in_words(shares.difference()),
                       shares.gained, shares.lost, shares.p_value());
}

/// The mean, half its interval, the standard deviation, the least, the median and the most.
inline std::array<std::string, 6> spread_in_words(const Spread& spread) {
    const auto rounded = [](double value, int digits) {
        return std::isnan(value) ? "" : fmt::format("{:.{}g}", value + 0.0, digits);
    };
    return {rounded(spread.mean.value, 4), rounded(spread.mean.high - spread.mean.value, 2),
            rounded(spread.deviation, 3),  rounded(spread.least, 4),
            rounded(spread.median, 4),     rounded(spread.most, 4)};
}

inline std::string seeds_in_words(const Seeds& seeds) {
    constexpr std::size_t most = 10;
    return fmt::format("{}{}", fmt::join(std::span(seeds).first(std::min(seeds.size(), most)), ", "),
                       seeds.size() > most ? ", ..." : "");
}

}  // namespace simrob::host
