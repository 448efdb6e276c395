#include "core/people/navmesh_tile.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>

namespace simrob::host {
namespace {

constexpr float layer_height = 0.05F;  // m
constexpr int step_layers = 5;         // people step up 25 cm
constexpr int most_corners = 6;
/// Recast tells this many areas apart. Places take the numbers from 1, and its last is for no place.
constexpr std::size_t most_places_in_tile = RC_WALKABLE_AREA - 1;

template <typename Type>
auto owned(Type* made, void (*release)(Type*)) {
    return std::unique_ptr<Type, void (*)(Type*)>(made, release);
}

/// Whether a polygon runs up stairs or a ramp. Its corners alone may then be far from the floor between them.
bool climbs(const rcPolyMesh& mesh) {
    for (std::ptrdiff_t polygon = 0; polygon < mesh.npolys; ++polygon) {
        const std::span corners(mesh.polys + 2 * polygon * mesh.nvp, mesh.nvp);
        const auto layer = [&](std::size_t corner) { return static_cast<int>(mesh.verts[3 * corner + 1]); };
        const auto is_a_climb = [&](std::size_t corner) {
            return corner != RC_MESH_NULL_IDX && std::abs(layer(corner) - layer(corners[0])) > 2 * step_layers;
        };
        if (std::ranges::any_of(corners, is_a_climb)) return true;
    }
    return false;
}

/// A tile's lifts, as Detour takes them.
struct OffMeshConnections {
    OffMeshConnections(std::span<const unsigned> links, const Navmesh& frame)
        : radii(links.size(), 1.5F), flags(links.size()), directions(links.size(), DT_OFFMESH_CON_BIDIR) {
        for (const unsigned index : links) {
            const LiftLink& link = frame.order.links[index];
            for (const Vec3& end : link.ends) {
                std::ranges::copy(frame.to_detour(end), std::back_inserter(ends));
            }
            areas.push_back(area_costing(link.cost));
        }
    }

    std::vector<float> ends;
    std::vector<float> radii;
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas;
    std::vector<unsigned char> directions;
};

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
        if (mesh->npolys == 0) return {};
        const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        constexpr float sample_spacing = 0.5F;  // m
        constexpr float height_error = 0.2F;    // m
        if (climbs(*mesh))
            require(rcBuildPolyMeshDetail(&context_, *mesh, *floor_, sample_spacing, height_error, *detail));
        return pack(*mesh, *detail);
    }

private:
    void require(bool has_worked) const {
        if (!has_worked)
            throw InputError(recipe_.blame, "the world is too complex for people to walk in; simplify its meshes");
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
        for (std::size_t i = 0; i < survey_.places.size(); ++i) {
            std::vector<DetourPoint> corners;
            for (const Vec2& corner : places[survey_.places[i]].outline) {
                corners.push_back(frame_.to_detour({corner.x(), corner.y(), 0}));
            }
            const auto [lowest, highest] = places[survey_.places[i]].foot_levels();
            const auto in_tile = [&](double level) {
                return static_cast<float>(std::clamp(level - survey_.box.min().z(), -1.0, survey_.box.sizes().z()));
            };
            rcMarkConvexPolyArea(&context_, corners.front().data(), static_cast<int>(corners.size()), in_tile(lowest),
                                 in_tile(highest), static_cast<unsigned char>(i + 1), *floor_);
        }
    }

    Tile pack(rcPolyMesh& mesh, const rcPolyMeshDetail& detail) const {
        Tile tile;
        for (unsigned char& area : std::span(mesh.areas, mesh.npolys)) {
            tile.places.push_back(area == RC_WALKABLE_AREA ? no_place : survey_.places[area - 1]);
            area = 0;
        }
        const OffMeshConnections lifts(survey_.links, frame_);
        dtNavMeshCreateParams params{.verts = mesh.verts,
                                     .vertCount = mesh.nverts,
                                     .polys = mesh.polys,
                                     .polyFlags = mesh.flags,
                                     .polyAreas = mesh.areas,
                                     .polyCount = mesh.npolys,
                                     .nvp = mesh.nvp,
                                     .detailMeshes = detail.meshes,
                                     .detailVerts = detail.verts,
                                     .detailVertsCount = detail.nverts,
                                     .detailTris = detail.tris,
                                     .detailTriCount = detail.ntris,
                                     .offMeshConVerts = lifts.ends.data(),
                                     .offMeshConRad = lifts.radii.data(),
                                     .offMeshConFlags = lifts.flags.data(),
                                     .offMeshConAreas = lifts.areas.data(),
                                     .offMeshConDir = lifts.directions.data(),
                                     .offMeshConUserID = survey_.links.data(),
                                     .offMeshConCount = static_cast<int>(survey_.links.size()),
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
        tile.places.resize(reinterpret_cast<const dtMeshHeader*>(data)->polyCount, no_place);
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

Tile build_tile(const TileSurvey& survey, const TileRecipe& recipe, std::span<const Place> places,
                const Navmesh& frame) {
    return TileMaker(survey, recipe, frame).make(places);
}

}  // namespace simrob::host
