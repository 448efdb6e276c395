#include "tools/report/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace simrob::host {
namespace {

constexpr double normal_quantile = 1.959963984540054;  // 97.5%
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

Estimate estimate_share(std::size_t hits, std::size_t trials) {
    const auto n = static_cast<double>(trials);
    const double share = static_cast<double>(hits) / n;
    const double pull = normal_quantile * normal_quantile / n;
    const double middle = (share + pull / 2) / (1 + pull);
    const double reach = normal_quantile * std::sqrt((share * (1 - share) + pull / 4) / n) / (1 + pull);
    return {share, hits == 0 ? 0 : middle - reach, hits == trials ? 1 : middle + reach};
}

Spread spread_of(std::vector<double> values) {
    std::ranges::sort(values);
    const std::size_t count = values.size();
    const auto n = static_cast<double>(count);
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    const double deviation = std::sqrt(squares / (n - 1));
    const double t =
        count < 2 ? std::nan("") : quantile(boost::math::students_t_distribution<double, InDoubles>(n - 1), 0.975);
    const double reach = t * deviation / std::sqrt(n);
    return {count,
            {mean, mean - reach, mean + reach},
            deviation,
            values.front(),
            std::midpoint(values[(count - 1) / 2], values[count / 2]),
            values.back()};
}

Estimate PairedShares::difference() const {
    const double change = static_cast<double>(gained) - static_cast<double>(lost);
    const double n = static_cast<double>(pairs) + 2;  // half a pair is added to each of the four cases
    const double reach = normal_quantile * std::sqrt(static_cast<double>(gained + lost + 1) - change * change / n) / n;
    return {change / static_cast<double>(pairs), std::max(change / n - reach, -1.0), std::min(change / n + reach, 1.0)};
}

double PairedShares::p_value() const {
    if (gained == lost) return 1;
    const auto [fewer, more] = std::minmax(gained, lost);
    // The binomial distribution's lower tail, for a fair coin.
    return std::min(2 * boost::math::ibeta(static_cast<double>(more), static_cast<double>(fewer + 1), 0.5, InDoubles()),
                    1.0);
}

}  // namespace simrob::host
