// Weighted least squares in three unknowns.
#pragma once

#include <array>
#include <cstddef>

namespace simrob::navigation {

class NormalEquations {
public:
    using Row = std::array<double, 3>;

    void add(const Row& slopes, double residual, double weight) {
        for (std::size_t i = 0; i < 3; ++i) {
            right_[i] -= weight * slopes[i] * residual;
            for (std::size_t j = 0; j < 3; ++j) {
                matrix_[i][j] += weight * slopes[i] * slopes[j];
            }
        }
    }

    /// By Cramer's rule.
    Row solve() const {
        const auto volume = [](const Row& a, const Row& b, const Row& c) {
            return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
                   a[2] * (b[0] * c[1] - b[1] * c[0]);
        };
        const auto& [a, b, c] = matrix_;
        const double whole = volume(a, b, c);
        return {volume(right_, b, c) / whole, volume(a, right_, c) / whole, volume(a, b, right_) / whole};
    }

private:
    std::array<Row, 3> matrix_{};
    Row right_{};
};

}  // namespace simrob::navigation
