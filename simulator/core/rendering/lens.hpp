// Which way each pixel of a camera looks: a pinhole, with the distortion of Brown and Conrady as OpenCV has it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/model/math.hpp"

namespace simrob::host {

/// In pixels, with (0, 0) in the middle of the top left one.
struct Intrinsics {
    int width = 0;
    int height = 0;
    Vec2 focal_length = Vec2::Zero();
    Vec2 centre = Vec2::Zero();
    std::array<double, 5> distortion{};  ///< k1, k2, p1, p2, k3

    /// With square pixels and no distortion. `field_of_view` is horizontal.
    static Intrinsics pinhole(int width, int height, double field_of_view);
};

class Lens {
public:
    /// Nothing if the distortion folds the picture over, so that some pixel has no ray.
    static std::optional<Lens> of(const Intrinsics& intrinsics);

    int width() const { return width_; }
    int height() const { return height_; }
    float pixel_angle() const { return pixel_angle_; }
    /// From the axis to the farthest corner.
    double half_diagonal() const { return half_diagonal_; }

    /// How far right and down a ray goes for each metre ahead. `across` and `down` run from 0 to 1 within the pixel.
    Eigen::Vector2f slope(int column, int row, float across, float down) const {
        const Eigen::Vector2f* corner = &corners_[static_cast<std::size_t>(row) * (width_ + 1) + column];
        const Eigen::Array4f upper(corner->data());  // the left corner and the right one
        const Eigen::Array4f sides = upper + down * (Eigen::Array4f(corner[width_ + 1].data()) - upper);
        return {sides[0] + across * (sides[2] - sides[0]), sides[1] + across * (sides[3] - sides[1])};
    }

private:
    int width_ = 0;
    int height_ = 0;
    float pixel_angle_ = 0;
    double half_diagonal_ = 0;
    std::vector<Eigen::Vector2f> corners_;  ///< the slopes at the pixels' corners
};

}  // namespace simrob::host
