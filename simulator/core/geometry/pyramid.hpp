// Many rays from one point against one triangle.
#pragma once

#include <array>

#include "core/geometry/triangle.hpp"

namespace simrob::host {

/// The three planes through a point and a triangle's edges. A ray from that point hits it if it is between them.
/// In plain numbers, since this is most of a scan's own time, and Eigen is slow with vectors of three.
class Pyramid {
public:
    Pyramid() = default;

    Pyramid(const Triangle& triangle, const Vec3& apex) {
        std::array<Triple, 3> arms{};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& corner = triangle.corners[i];
            arms[i] = {corner.x() - apex.x(), corner.y() - apex.y(), corner.z() - apex.z()};
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const Triple& u = arms[(i + 1) % 3];
            const Triple& v = arms[(i + 2) % 3];
            sides_[i] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
        }
        volume_ = arms[0][0] * sides_[0][0] + arms[0][1] * sides_[0][1] + arms[0][2] * sides_[0][2];
    }

    /// How far a ray goes to the triangle, if it is clearly inside. Otherwise infinity.
    double distance_along(const Vec3& direction) const {
        constexpr double clearly = 1e-12;  // m^5; a ray along an edge or in the plane needs the careful test
        double sum = 0;
        for (const Triple& side : sides_) {
            const double share = side[0] * direction.x() + side[1] * direction.y() + side[2] * direction.z();
            if (share * volume_ <= clearly) return infinity;
            sum += share;
        }
        return volume_ / sum;
    }

private:
    using Triple = std::array<double, 3>;
    std::array<Triple, 3> sides_{};
    double volume_ = 0;  ///< six times
};

}  // namespace simrob::host
