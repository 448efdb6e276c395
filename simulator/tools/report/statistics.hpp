// Estimates with their 95% confidence intervals.
#pragma once

#include <cstddef>
#include <vector>

namespace simrob::host {

/// The ends are NaN where there are too few data.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// Wilson's score interval, which stays honest at 0% and 100%.
Estimate estimate_share(std::size_t hits, std::size_t trials);

struct Spread {
    std::size_t count = 0;
    Estimate mean;  ///< by Student's t
    double deviation = 0;
    double least = 0;
    double median = 0;
    double most = 0;
};

/// `values` must not be empty.
Spread spread_of(std::vector<double> values);

/// Two variants on the same seeds.
struct PairedShares {
    std::size_t pairs = 0;
    std::size_t gained = 0;  ///< only the second succeeded
    std::size_t lost = 0;    ///< only the first did

    void add(bool first_succeeded, bool second_succeeded) {
        ++pairs;
        if (first_succeeded != second_succeeded) ++(second_succeeded ? gained : lost);
    }

    /// The second's share less the first's, with Agresti and Min's interval.
    Estimate difference() const;
    /// By McNemar's exact test, two-sided.
    double p_value() const;
};

}  // namespace simrob::host
