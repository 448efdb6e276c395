#include "core/people/tile_survey.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

using Area = Eigen::AlignedBox2d;

Area plan_of(const Bounds& box) {
    return {box.min().head<2>(), box.max().head<2>()};
}

/// A cylinder, or the one around a ball.
void append_prism(const PlacedShape& solid, std::vector<Triangle>& triangles) {
    constexpr int sides = 16;
    const auto rim = [&](int corner, double end) {
        const double angle = 2 * pi * corner / sides;
        return solid.pose.to_parent(solid.shape.half_size.cwiseProduct(Vec3(std::cos(angle), std::sin(angle), end)));
    };
    for (int i = 0; i < sides; ++i) {
        triangles.push_back({{rim(i, -1), rim(i + 1, -1), rim(i + 1, 1)}});
        triangles.push_back({{rim(i, -1), rim(i + 1, 1), rim(i, 1)}});
        triangles.push_back({{rim(0, 1), rim(i, 1), rim(i + 1, 1)}});
        triangles.push_back({{rim(0, -1), rim(i, -1), rim(i + 1, -1)}});
    }
}

bool has_edge_in(const Place& place, const Area& area) {
    for (std::size_t i = 0; i < place.outline.size(); ++i) {
        if (Area(place.outline[i]).extend(place.outline[(i + 1) % place.outline.size()]).intersects(area)) return true;
    }
    return false;
}

}  // namespace

Surveyor::Surveyor(const World& world, const StaticGeometry& geometry, const NavmeshOrder& order)
    : geometry_(geometry), order_(order), places_(world.population.places) {
    for (const Object& object : world.objects) {
        const Geom& geom = object.geom;
        if (!geom.mesh && !object.moves()) solids_.push_back({geom.bounds(), {geom.shape, geom.pose}});
    }
    for (const PlacedShape& shaft : order.shafts) {
        solids_.emplace_back(shaft.bounds(), shaft);
    }
    for (const PlaceId id : largest_first(places_)) {
        outlines_.emplace_back(places_[id].bounds(), id);
    }
}

TileSurvey Surveyor::survey(const Eigen::Vector2i& index, const Bounds& box) const {
    constexpr double overlap = 1.2;  // m; the widest border that a tile is built with
    const Bounds padded(box.min() - Vec3(overlap, overlap, 0), box.max() + Vec3(overlap, overlap, 0));
    TileSurvey survey{index, box};
    Nearby nearby;
    geometry_.collect(padded.center(), padded.diagonal().norm() / 2, nearby);
    for (const Facet& facet : nearby.facets) {
        if (facet.triangle.may_meet(padded)) survey.triangles.push_back(facet.triangle);
    }
    for (const OwnedShape& shape : nearby.curved) {
        if (shape.solid.bounds().intersects(padded)) append_prism(shape.solid, survey.triangles);
    }
    for (const auto& [bounds, solid] : solids_) {
        if (bounds.intersects(padded)) survey.solids.push_back(solid);
    }
    for (unsigned link = 0; link < order_.links.size(); ++link) {
        if (plan_of(box).contains(order_.links[link].ends[0].head<2>())) survey.links.push_back(link);
    }
    survey.is_plain = std::ranges::all_of(survey.triangles, [&](const Triangle& triangle) {
        return triangle.bounds().sizes().z() < 1e-3 && plan_of(triangle.bounds()).contains(plan_of(padded));
    });
    for (const auto& [bounds, id] : outlines_) {
        if (!bounds.intersects(plan_of(padded))) continue;
        survey.places.push_back(id);
        survey.is_plain = survey.is_plain && !has_edge_in(places_[id], plan_of(padded));
    }
    return survey;
}

}  // namespace simrob::host
