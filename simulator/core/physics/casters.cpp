#include "core/physics/casters.hpp"

#include <algorithm>

#include "core/geometry/shape_queries.hpp"

namespace simrob::host {
namespace {

/// The body's underside along a line from side to side.
class CrossSection {
public:
    CrossSection(const std::vector<BodyPart>& body, double x) : x_(x) {
        for (const auto& [solid, mass, collision] : body) {
            const Bounds bounds = solid.bounds();
            half_width_ = std::max({half_width_, -bounds.min().y(), bounds.max().y()});
            if (collision.mesh) {
                const Pose centred = solid.pose * Pose{-collision.envelope().pose.position};
                append_mesh(*collision.mesh, collision.mesh_scale, centred, 0, facets_);
            } else {
                solids_.push_back(solid);
            }
        }
        std::erase_if(facets_, [&](const Facet& facet) {
            const Bounds bounds = facet.triangle.bounds();
            return x < bounds.min().x() || x > bounds.max().x();
        });
    }

    double half_width() const { return half_width_; }

    /// Above the ground; infinity where there is no body.
    double height_at(double y) const {
        const Vec3 ground(x_, y, 0);
        double height = infinity;
        for (const PlacedShape& solid : solids_) {
            height = std::min(height, ray_distance(solid, ground, Vec3::UnitZ()));
        }
        for (const Facet& facet : facets_) {
            height = std::min(height, facet.triangle.ray_distance(ground, Vec3::UnitZ()));
        }
        return height;
    }

private:
    double x_;
    double half_width_ = 0;
    std::vector<PlacedShape> solids_;
    std::vector<Facet> facets_;
};

/// The values of y at which the body can carry this caster.
std::vector<double> mounts_for(const Wheel& caster, const CrossSection& section) {
    constexpr int samples = 200;  // on each side
    const double spacing = section.half_width() / samples;
    std::vector<double> heights;
    for (int i = -samples; i <= samples; ++i) {
        heights.push_back(section.height_at(i * spacing));
    }
    const double highest_mount = std::ranges::min(heights) + 2 * caster.radius;
    const auto is_low = [&](int i) { return std::abs(i) <= samples && heights[i + samples] <= highest_mount; };
    if (is_low(0)) return {0};

    std::vector<double> mounts;
    for (const int side : {1, -1}) {
        int inner = 0;
        while (inner <= samples && !is_low(side * inner))
            ++inner;
        int outer = inner;
        while (is_low(side * (outer + 1)))
            ++outer;
        if (inner <= samples) mounts.push_back(side * spacing * (inner + outer) / 2);
    }
    return mounts;
}

}  // namespace

std::vector<Wheel> place_under(const std::vector<BodyPart>& body, const std::vector<Wheel>& casters) {
    std::vector<Wheel> placed;
    for (const Wheel& caster : casters) {
        for (const double y : mounts_for(caster, CrossSection(body, caster.position.x()))) {
            placed.push_back(caster);
            placed.back().position.y() = y;
        }
    }
    return placed;
}

}  // namespace simrob::host
