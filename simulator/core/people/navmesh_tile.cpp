#include "core/people/navmesh_tile.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>

namespace simrob::host {
namespace {

using Area = Eigen::AlignedBox2d;

constexpr float layer_height = 0.05F;  // m
constexpr int step_layers = 5;         // people step up 25 cm
constexpr int most_corners = 6;
/// Recast tells this many areas apart. Places take the numbers from 1, and its last is for no place.
constexpr std::size_t most_places_in_tile = RC_WALKABLE_AREA - 1;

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

template <typename Type>
auto owned(Type* made, void (*release)(Type*)) {
    return std::unique_ptr<Type, void (*)(Type*)>(made, release);
}

class TileMaker {
public:
    TileMaker(const TileSurvey& survey, const TileRecipe& recipe, const Navmesh& frame)
        : survey_(survey),
          recipe_(recipe),
          frame_(frame),
          cell_(static_cast<float>(survey.box.sizes().x() / recipe.cells)),
          border_(survey.is_plain ? 1 : recipe.erosion + 3),
          headroom_(std::max(static_cast<int>(recipe.headroom / layer_height) - 2, 3)) {}

    Tile make(std::span<const Place> places) {
        find_floor();
        if (floor_->spanCount == 0) return {};
        mark(places);
        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        const auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
        constexpr float contour_error = 0.9F;  // cells
        constexpr int merged_below = 400;      // cells
        require(rcBuildDistanceField(&context_, *floor_) &&
                rcBuildRegions(&context_, *floor_, border_, 0, merged_below) &&
                rcBuildContours(&context_, *floor_, contour_error, 0, *contours) &&
                rcBuildPolyMesh(&context_, *contours, most_corners, *mesh));
        return mesh->npolys > 0 ? pack(*mesh) : Tile();
    }

private:
    void require(bool has_worked) const {
        if (!has_worked) throw InputError(recipe_.blame, "the world is too intricate to walk in; simplify its meshes");
    }

    void find_floor() {
        const Vec3 padding = Vec3(1, 1, 0) * cell_ * border_;
        const int side = recipe_.cells + 2 * border_;
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        require(rcCreateHeightfield(&context_, *solid, side, side, frame_.to_detour(survey_.box.min() - padding).data(),
                                    frame_.to_detour(survey_.box.max() + padding).data(), cell_, layer_height));
        for (const Triangle& triangle : survey_.triangles) {
            const bool is_gentle = std::abs(triangle.area_normal().normalized().z()) > std::cos(35 * degree);
            const auto& [a, b, c] = triangle.corners;
            require(rcRasterizeTriangle(&context_, frame_.to_detour(a).data(), frame_.to_detour(b).data(),
                                        frame_.to_detour(c).data(), is_gentle ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid,
                                        step_layers));
        }
        rcFilterLowHangingWalkableObstacles(&context_, step_layers, *solid);
        if (!survey_.is_plain) rcFilterLedgeSpans(&context_, headroom_, step_layers, *solid);
        rcFilterWalkableLowHeightSpans(&context_, headroom_, *solid);
        require(rcBuildCompactHeightfield(&context_, headroom_, step_layers, *solid, *floor_));
        for (const PlacedShape& shape : survey_.solids) {
            clear_inside(shape);
        }
        if (!survey_.is_plain) require(rcErodeWalkableArea(&context_, recipe_.erosion, *floor_));
    }

    void clear_inside(const PlacedShape& solid) {
        const Vec3 corner = frame_.from_detour(floor_->bmin);
        const Bounds box = solid.bounds();
        const Eigen::Array2i first = ((box.min() - corner).head<2>() / cell_).array().max(0).cast<int>();
        const Eigen::Array2i last = ((box.max() - corner).head<2>() / cell_).array().min(floor_->width - 1).cast<int>();
        for (int y = first.y(); y <= last.y(); ++y) {
            for (int x = first.x(); x <= last.x(); ++x) {
                const rcCompactCell& column = floor_->cells[x + y * floor_->width];
                for (int span = 0; span < static_cast<int>(column.count); ++span) {
                    const std::size_t index = column.index + span;
                    const Vec3 knee = corner + Vec3((x + 0.5) * cell_, (y + 0.5) * cell_,
                                                    floor_->spans[index].y * double{layer_height} + 0.3);
                    if (solid.shape.contains(solid.pose.to_local(knee), 0)) floor_->areas[index] = RC_NULL_AREA;
                }
            }
        }
    }

    void mark(std::span<const Place> places) {
        if (survey_.places.size() > most_places_in_tile)
            throw InputError(recipe_.blame, "more than 62 places lie within a few metres of each other; use fewer");
        const auto top = static_cast<float>(survey_.box.sizes().z());
        for (std::size_t i = 0; i < survey_.places.size(); ++i) {
            std::vector<DetourPoint> corners;
            for (const Vec2& corner : places[survey_.places[i]].outline) {
                corners.push_back(frame_.to_detour({corner.x(), corner.y(), 0}));
            }
            rcMarkConvexPolyArea(&context_, corners.front().data(), static_cast<int>(corners.size()), 0, top,
                                 static_cast<unsigned char>(i + 1), *floor_);
        }
    }

    Tile pack(rcPolyMesh& mesh) const {
        Tile tile;
        for (unsigned char& area : std::span(mesh.areas, mesh.npolys)) {
            tile.places.push_back(area == RC_WALKABLE_AREA ? no_place : survey_.places[area - 1]);
            area = 0;
        }
        dtNavMeshCreateParams params{.verts = mesh.verts,
                                     .vertCount = mesh.nverts,
                                     .polys = mesh.polys,
                                     .polyFlags = mesh.flags,
                                     .polyAreas = mesh.areas,
                                     .polyCount = mesh.npolys,
                                     .nvp = mesh.nvp,
                                     .tileX = survey_.index.x(),
                                     .tileY = survey_.index.y(),
                                     .walkableHeight = static_cast<float>(recipe_.headroom),
                                     .walkableClimb = (step_layers + 1) * layer_height,
                                     .cs = cell_,
                                     .ch = layer_height,
                                     .buildBvTree = false};
        std::ranges::copy(frame_.to_detour(survey_.box.min()), params.bmin);
        std::ranges::copy(frame_.to_detour(survey_.box.max()), params.bmax);
        unsigned char* data = nullptr;
        require(dtCreateNavMeshData(&params, &data, &tile.size));
        tile.data.reset(data);
        return tile;
    }

    const TileSurvey& survey_;
    const TileRecipe& recipe_;
    const Navmesh& frame_;
    float cell_;
    int border_;    ///< cells
    int headroom_;  ///< layers, less the one that floor and ceiling are each rounded by
    rcContext context_{false};
    std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> floor_{rcAllocCompactHeightfield(),
                                                                                  rcFreeCompactHeightfield};
};

}  // namespace

TileSurvey survey_tile(const Eigen::Vector2i& index, const Bounds& box, const World& world,
                       const StaticGeometry& geometry, std::span<const PlaceId> places) {
    constexpr double overlap = 1.2;  // m; the widest border that a tile is built with
    const Bounds padded(box.min() - Vec3(overlap, overlap, 0), box.max() + Vec3(overlap, overlap, 0));
    TileSurvey survey{index, box};
    Nearby nearby;
    geometry.collect(padded.center(), padded.diagonal().norm() / 2, nearby);
    for (const Facet& facet : nearby.facets) {
        if (facet.triangle.may_meet(padded)) survey.triangles.push_back(facet.triangle);
    }
    for (const OwnedShape& shape : nearby.curved) {
        if (shape.solid.bounds().intersects(padded)) append_prism(shape.solid, survey.triangles);
    }
    for (const Object& object : world.objects) {
        const Geom& geom = object.geom;
        if (!geom.mesh && !object.moves() && geom.bounds().intersects(padded))
            survey.solids.push_back({geom.shape, geom.pose});
    }
    const std::vector<Place>& all = world.population.places;
    survey.is_plain = std::ranges::all_of(survey.triangles, [&](const Triangle& triangle) {
        return triangle.bounds().sizes().z() < 1e-3 && plan_of(triangle.bounds()).contains(plan_of(padded));
    });
    for (const PlaceId id : places) {
        if (!all[id].bounds().intersects(plan_of(padded))) continue;
        survey.places.push_back(id);
        survey.is_plain = survey.is_plain && !has_edge_in(all[id], plan_of(padded));
    }
    return survey;
}

Tile build_tile(const TileSurvey& survey, const TileRecipe& recipe, std::span<const Place> places,
                const Navmesh& frame) {
    return TileMaker(survey, recipe, frame).make(places);
}

}  // namespace simrob::host
