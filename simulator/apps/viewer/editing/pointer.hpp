// The mouse pointer as a line into the scene.
#pragma once

#include "tools/cameras/view.hpp"

namespace simrob::host::viewer {

inline constexpr double handle_reach = 12;  // pixels

struct Pointer {
    View view;
    Vec2 at;              ///< as View::project gives it
    double reach = 0.02;  ///< how near it must be to pick a handle, in picture heights

    Vec3 eye() const { return view.eye(); }
    /// Beyond anything that can be seen.
    Vec3 far_end() const { return eye() + 100 * view.distance * view.ray(at); }

    double gap_to(const Vec3& point) const {
        return (view.project(point).value_or(Vec2::Constant(infinity)) - at).norm();
    }
    bool is_on(const Vec3& point) const { return gap_to(point) <= reach; }

    /// Where it meets the level plane at a height. Nothing if it only grazes that, since one pixel would then move
    /// the point very far.
    std::optional<Vec3> on_level(double height) const {
        if (std::abs(view.ray(at).z()) < std::sin(2 * degree)) return std::nullopt;
        const double share = (height - eye().z()) / (far_end().z() - eye().z());
        if (!(share > 0 && share <= 1)) return std::nullopt;
        return Vec3(eye() + share * (far_end() - eye()));
    }

    /// How far from `origin`, along a unit direction, it passes nearest. Nothing if it looks nearly along that.
    std::optional<double> along(const Vec3& origin, const Vec3& direction) const {
        const Vec3 ray = view.ray(at);
        const Vec3 across = direction - ray * ray.dot(direction);
        if (across.norm() < 0.25) return std::nullopt;
        return (eye() - origin).dot(across) / across.squaredNorm();
    }
};

}  // namespace simrob::host::viewer
