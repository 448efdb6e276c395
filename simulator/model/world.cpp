#include "model/world.hpp"

#include <cmath>

namespace simrob {

PlacedShape Figure::envelope() const {
    if (!mesh) return {shape, {}};
    constexpr double least_thickness = 1e-3;  // a flat mesh still needs a volume
    const Vec3 size = mesh->bounds.sizes().cwiseProduct(mesh_scale).cwiseMax(least_thickness);
    return {Shape::box(size), {mesh->bounds.center().cwiseProduct(mesh_scale)}};
}

double CyclicPath::length() const {
    double total = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        total += (points[(i + 1) % points.size()] - points[i]).norm();
    }
    return total;
}

Vec3 CyclicPath::position_at(double time) const {
    double along = std::fmod(time * speed, length());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 leg = points[(i + 1) % points.size()] - points[i];
        if (along < leg.norm()) return points[i] + along * leg.normalized();
        along -= leg.norm();
    }
    return points.front();
}

}  // namespace simrob
