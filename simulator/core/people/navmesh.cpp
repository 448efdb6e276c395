#include "core/people/navmesh.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/parallel.hpp"
#include "core/people/navmesh_tile.hpp"

namespace simrob::host {
namespace {

constexpr double finest_cell = 0.05;   // m; finds the way through a gate of 0.5 m
constexpr double coarsest_cell = 0.2;  // m; finds it through a door of 1 m
constexpr double usual_cells = 1.5e6;  // about a second's work
constexpr double most_cells = 4e7;

Eigen::Array2i tile_counts(const Bounds& extent, double side) {
    return (extent.sizes().head<2>().array() / side).ceil().min(1e4).cast<int>();
}

/// Detour's references have 22 bits for tiles and polygons together.
double tile_side(const Bounds& extent) {
    constexpr int most_tiles = 2048;
    double side = 8;
    while (tile_counts(extent, side).prod() > most_tiles) {
        side *= 2;
    }
    return side;
}

std::vector<TileSurvey> survey_world(const World& world, const StaticGeometry& geometry, const NavmeshOrder& order,
                                     const Bounds& extent, double side) {
    const Surveyor surveyor(world, geometry, order);
    const Eigen::Array2i counts = tile_counts(extent, side);
    std::vector<TileSurvey> surveys;
    for (int y = 0; y < counts.y(); ++y) {
        for (int x = 0; x < counts.x(); ++x) {
            const Vec3 corner = extent.min() + side * Vec3(x, y, 0);
            surveys.push_back(surveyor.survey({x, y}, {corner, corner + Vec3(side, side, extent.sizes().z())}));
        }
    }
    return surveys;
}

void join_tiles(std::vector<Tile>& tiles, double side, const Location& blame, Navmesh& navmesh) {
    std::erase_if(tiles, [](const Tile& tile) { return !tile.data; });
    if (tiles.empty()) throw InputError(blame, "there is no floor to walk on; add one, or leave `ground` on");
    const auto size_of = [](const Tile& tile) { return tile.places.size(); };
    const dtNavMeshParams params{
        .tileWidth = static_cast<float>(side),
        .tileHeight = static_cast<float>(side),
        .maxTiles = std::max(static_cast<int>(tiles.size()), 2),
        .maxPolys = static_cast<int>(size_of(*std::ranges::max_element(tiles, {}, size_of))) + 1};
    if (dtStatusFailed(navmesh.polygons->init(&params)))
        throw InputError(blame, "the world is too complex for people to walk in; simplify its meshes");
    navmesh.places.resize(params.maxTiles);
    for (Tile& tile : tiles) {
        dtTileRef added = 0;
        if (dtStatusFailed(navmesh.polygons->addTile(tile.data.release(), tile.size, DT_TILE_FREE_DATA, 0, &added)))
            throw SystemError("Detour could not join the walkable surface; free some memory");
        navmesh.places[navmesh.polygons->decodePolyIdTile(added)] = std::move(tile.places);
    }
}

}  // namespace

Navmesh Navmesh::copy() const {
    Navmesh twin{.order = order, .places = places, .origin = origin, .clearance = clearance};
    const dtNavMesh& mesh = *polygons;
    bool is_whole = dtStatusSucceed(twin.polygons->init(mesh.getParams()));
    for (int index = 0; is_whole && index < mesh.getMaxTiles() && mesh.getTile(index)->header != nullptr; ++index) {
        const dtMeshTile& tile = *mesh.getTile(index);
        auto* data = static_cast<unsigned char*>(dtAlloc(tile.dataSize, DT_ALLOC_PERM));
        if (data != nullptr) std::copy_n(tile.data, tile.dataSize, data);
        is_whole = data != nullptr &&
                   dtStatusSucceed(twin.polygons->addTile(data, tile.dataSize, DT_TILE_FREE_DATA, 0, nullptr));
    }
    if (!is_whole) throw SystemError("Detour could not copy the walkable surface; free some memory");
    return twin;
}

Navmesh build_navmesh(const World& world, const StaticGeometry& geometry, const NavmeshOrder& order) {
    // Room to walk round everything. The odd numbers keep round coordinates off the cells' edges.
    const Vec3 margin(5.013, 5.013, 3.013);
    constexpr double highest = 400;  // m; Recast counts layers in 13 bits
    Bounds extent(order.extent.min() - margin, order.extent.max() + margin);
    extent.max().z() = std::min(extent.max().z(), extent.min().z() + highest);
    const double side = tile_side(extent);
    const std::vector<TileSurvey> surveys = survey_world(world, geometry, order, extent, side);

    const double busy_area =
        side * side * static_cast<double>(std::ranges::count(surveys, false, &TileSurvey::is_plain));
    const int cells =
        static_cast<int>(std::round(side / std::clamp(std::sqrt(busy_area / usual_cells), finest_cell, coarsest_cell)));
    const double cell = side / cells;
    if (busy_area / (cell * cell) > most_cells) {
        throw InputError(order.blame, fmt::format("a world of {:.0f} by {:.0f} m is too large for people; check its "
                                                  "units and their goals",
                                                  extent.sizes().x(), extent.sizes().y()));
    }
    // A wall also takes all of the cell that it ends in.
    const int erosion = std::clamp(static_cast<int>(std::round(order.radius / cell - 0.6)), 1, 12);
    Navmesh navmesh{.order = order, .origin = extent.min(), .clearance = (erosion + 0.5) * cell};
    std::vector<Tile> tiles(surveys.size());
    const bool is_large = busy_area / (cell * cell) > 2 * usual_cells;
    in_parallel(tiles.size(), is_large ? usable_cores() : 1, [&](std::size_t i) {
        const TileRecipe recipe{surveys[i].is_plain ? 4 : cells, erosion, order.height, order.blame};
        tiles[i] = build_tile(surveys[i], recipe, world.population.places, navmesh);
    });
    join_tiles(tiles, side, order.blame, navmesh);
    return navmesh;
}

}  // namespace simrob::host
