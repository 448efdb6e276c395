#include "core/rendering/lens.hpp"

#include <Eigen/LU>
#include <algorithm>

namespace simrob::host {
namespace {

/// Where the lens puts the ray of this slope, and how that changes with the slope.
std::pair<Vec2, Eigen::Matrix2d> distorted(const Vec2& slope, const std::array<double, 5>& distortion) {
    const auto [k1, k2, p1, p2, k3] = distortion;
    const double x = slope.x();
    const double y = slope.y();
    const double r2 = slope.squaredNorm();
    const double radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
    const double growth = 2 * (k1 + r2 * (2 * k2 + r2 * 3 * k3));
    const double mixed = growth * x * y + 2 * (p1 * x + p2 * y);
    return {{x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x), y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y},
            Eigen::Matrix2d{{radial + growth * x * x + 2 * p1 * y + 6 * p2 * x, mixed},
                            {mixed, radial + growth * y * y + 6 * p1 * y + 2 * p2 * x}}};
}

/// By Newton's method.
std::optional<Vec2> undistorted(const Vec2& seen, const std::array<double, 5>& distortion) {
    Vec2 slope = seen;
    for (int iteration = 0; iteration < 30; ++iteration) {
        const auto [place, change] = distorted(slope, distortion);
        if (!(change.determinant() > 0 && change.trace() > 0)) break;
        if ((place - seen).norm() < 1e-9) return slope;
        slope -= change.inverse() * (place - seen);
    }
    return std::nullopt;
}

}  // namespace

Intrinsics Intrinsics::pinhole(int width, int height, double field_of_view) {
    return {width, height, Vec2::Constant(width / 2.0 / std::tan(field_of_view / 2)), Vec2(width - 1, height - 1) / 2};
}

std::optional<Lens> Lens::of(const Intrinsics& intrinsics) {
    Lens lens;
    lens.width_ = intrinsics.width;
    lens.height_ = intrinsics.height;
    lens.pixel_angle_ = static_cast<float>(1 / intrinsics.focal_length.mean());
    lens.corners_.reserve(static_cast<std::size_t>(intrinsics.width + 1) * (intrinsics.height + 1));
    const bool is_pinhole = intrinsics.distortion == std::array<double, 5>{};
    double steepest = 0;
    for (int row = 0; row <= intrinsics.height; ++row) {
        for (int column = 0; column <= intrinsics.width; ++column) {
            const Vec2 seen =
                (Vec2(column - 0.5, row - 0.5) - intrinsics.centre).cwiseQuotient(intrinsics.focal_length);
            const std::optional<Vec2> slope = is_pinhole ? seen : undistorted(seen, intrinsics.distortion);
            if (!slope) return std::nullopt;
            lens.corners_.emplace_back(slope->cast<float>());
            steepest = std::max(steepest, slope->squaredNorm());
        }
    }
    lens.half_diagonal_ = std::atan(std::sqrt(steepest));
    return lens;
}

}  // namespace simrob::host
